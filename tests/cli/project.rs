//! A project in a temporary folder, and what the binary says about it.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use serde_json::Value;
use tempfile::TempDir;

/// Gives a `volatile-replace` warning on its second line.
pub const VOLATILE: &str = "resource \"random_pet\" \"a\" {\n  prefix = uuid()\n}\n";

/// The rules that would otherwise remark on every small module.
const BOILERPLATE: &str = "required-version,required-providers";

pub struct Project(TempDir);

pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Project {
    pub fn new(files: &[(&str, &str)]) -> Self {
        let project = Self(TempDir::new().unwrap());
        files.iter().for_each(|(path, text)| project.write(path, text));
        project
    }

    pub fn repository(files: &[(&str, &str)]) -> Self {
        let project = Self::new(files);
        project.write(".git/HEAD", "ref: refs/heads/main\n");
        project
    }

    pub fn path(&self, path: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(path)
    }

    pub fn write(&self, path: impl AsRef<Path>, bytes: impl AsRef<[u8]>) {
        let path = self.path(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    #[cfg(unix)]
    pub fn link(&self, path: &str, target: &str) {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        std::os::unix::fs::symlink(target, self.path(path)).unwrap();
    }

    /// The arguments are split at spaces.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tfsight"));
        command.args(arguments.split_whitespace()).current_dir(self.0.path());
        for name in ["GITHUB_ACTIONS", "GITHUB_STEP_SUMMARY", "FORCE_COLOR", "NO_COLOR"] {
            command.env_remove(name);
        }
        command.env("TFSIGHT_CACHE_DIR", self.path(".cache"));
        command
    }

    pub fn run(&self, arguments: &str) -> Run {
        Run::of(&mut self.command(arguments))
    }

    pub fn run_with_input(&self, arguments: &str, input: &str) -> Run {
        let mut command = self.command(arguments);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        child.wait_with_output().unwrap().into()
    }

    /// Runs `check` with JSON output.
    pub fn check(&self, arguments: &str) -> Run {
        self.run(&format!("check --format json --ignore {BOILERPLATE} {arguments}"))
    }

    /// Each finding as `path:line rule`.
    #[track_caller]
    pub fn found(&self, arguments: &str) -> Vec<String> {
        self.check(arguments).found()
    }
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { status: output.status.code().unwrap(), stdout, stderr }
    }
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        command.output().unwrap().into()
    }

    #[track_caller]
    pub fn findings(&self) -> Vec<Value> {
        assert!(self.status < 2, "{}", self.stderr);
        serde_json::from_str::<Value>(&self.stdout).unwrap()["findings"].as_array().unwrap().clone()
    }

    #[track_caller]
    pub fn found(&self) -> Vec<String> {
        let describe = |finding: &Value| format!("{} {}", place(finding), text(&finding["rule"]));
        self.findings().iter().map(describe).collect()
    }

    #[track_caller]
    pub fn severities(&self) -> Vec<String> {
        self.findings().iter().map(|finding| text(&finding["severity"]).to_owned()).collect()
    }

    /// Asserts exit status 2, and that the complaint has this in it.
    #[track_caller]
    pub fn assert_refused(&self, complaint: &str) {
        assert!(
            self.status == 2 && self.stderr.contains(complaint),
            "{}: {}",
            self.status,
            self.stderr
        );
    }
}

pub fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

/// `path:line` of a finding or of a related location.
pub fn place(located: &Value) -> String {
    format!("{}:{}", text(&located["location"]["path"]), located["location"]["start"]["line"])
}

pub const NOTHING: [&str; 0] = [];
