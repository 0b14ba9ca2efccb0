//! A line on the terminal, once a run has passed a second.

use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use tfsight_project::Progress;

use crate::output;

const DELAY: Duration = Duration::from_secs(1);
const INTERVAL: Duration = Duration::from_millis(100);
const CLEAR_LINE: &str = "\r\x1b[2K";

/// Dropping it clears the line.
pub struct Bar(Option<(Sender<()>, JoinHandle<()>)>);

pub fn show(progress: Arc<Progress>) -> Bar {
    if !output::is_capable(&io::stderr()) {
        return Bar(None);
    }
    let (sender, finished) = mpsc::channel();
    let draw = move || {
        let is_running_after = |wait| finished.recv_timeout(wait) == Err(RecvTimeoutError::Timeout);
        if is_running_after(DELAY) {
            while is_running_after(INTERVAL) {
                _ = write!(io::stderr(), "{CLEAR_LINE}{}", describe(&progress));
            }
            _ = write!(io::stderr(), "{CLEAR_LINE}");
        }
    };
    Bar(thread::Builder::new().spawn(draw).ok().map(|thread| (sender, thread)))
}

fn describe(progress: &Progress) -> String {
    match progress.total.load(Ordering::Relaxed) {
        0 => "Reading modules...".to_owned(),
        total => format!("Checked {} of {total} modules...", progress.done.load(Ordering::Relaxed)),
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        if let Some((sender, thread)) = self.0.take() {
            drop(sender);
            _ = thread.join();
        }
    }
}
