//! Times a program.

use std::fmt;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use wait4::Wait4;

/// A quick program is run until this much time has gone, and a slow one once.
const PATIENCE: Duration = Duration::from_secs(3);
const MAX_RUNS: usize = 101;

#[derive(Clone, Copy)]
pub struct Measure {
    /// The median of the runs.
    pub time: Duration,
    pub peak_bytes: u64,
}

/// `worst_status` is the highest exit status that still means a whole run.
pub fn measure(command: &mut Command, worst_status: i32) -> Result<Measure> {
    command
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .env("CHECKPOINT_DISABLE", "1");
    let (mut times, mut peak_bytes, begun) = (Vec::new(), 0, Instant::now());
    while times.is_empty() || begun.elapsed() < PATIENCE && times.len() < MAX_RUNS {
        let started = Instant::now();
        let ended = command.spawn().with_context(|| format!("cannot run {command:?}"))?.wait4()?;
        times.push(started.elapsed());
        ensure!(
            ended.status.code().is_some_and(|code| code <= worst_status),
            "{command:?} ended with {}",
            ended.status
        );
        peak_bytes = peak_bytes.max(ended.rusage.maxrss);
    }
    times.sort_unstable();
    Ok(Measure { time: times[times.len() / 2], peak_bytes })
}

impl Measure {
    /// How many times as long this takes as `other`.
    pub fn over(self, other: Self) -> f64 {
        self.time.div_duration_f64(other.time)
    }

    pub fn megabytes(self) -> u64 {
        self.peak_bytes / 1_000_000
    }
}

impl fmt::Display for Measure {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.time.as_secs_f64() {
            seconds @ 1.0.. => write!(formatter, "{seconds:.1} s"),
            seconds @ 0.01.. => write!(formatter, "{:.0} ms", seconds * 1e3),
            seconds => write!(formatter, "{:.1} ms", seconds * 1e3),
        }
    }
}
