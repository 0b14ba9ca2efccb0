//! The few things asked of git. None of them writes to the repository or uses the network.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use tfsight_syntax::MAX_FILE_BYTES;

use crate::Error;

pub struct Git<'r> {
    pub root: &'r Path,
}

/// A file that differs between a commit and the working tree.
pub struct Difference {
    pub path: PathBuf,
    /// Its object id at the commit; none if it was not there.
    pub old_blob: Option<String>,
}

impl Git<'_> {
    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new("git");
        command
            .current_dir(self.root)
            .args(arguments)
            .env("GIT_OPTIONAL_LOCKS", "0")
            .env("GIT_NO_LAZY_FETCH", "1");
        command
    }

    /// What it prints, or what it complains of.
    fn run(&self, arguments: &[&str]) -> Result<Result<String, String>, Error> {
        let output = self.command(arguments).stdin(Stdio::null()).output();
        let output = output.map_err(|error| {
            Error::new(format!("--since needs git, which could not be run: {error}"))
        })?;
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).trim().to_owned();
        Ok(if output.status.success() {
            Ok(text(&output.stdout))
        } else {
            Err(text(&output.stderr))
        })
    }

    fn ask(&self, arguments: &[&str]) -> Result<String, Error> {
        self.run(arguments)?
            .map_err(|complaint| Error::new(format!("git {} failed: {complaint}", arguments[0])))
    }

    /// Where the history of HEAD and that of `revision` part.
    pub fn merge_base(&self, revision: &str) -> Result<String, Error> {
        let is_shallow = self.ask(&["rev-parse", "--is-shallow-repository"])? == "true";
        let advise = |problem: String, otherwise: &str| {
            let deepen = "This clone is shallow: run `git fetch --unshallow`, or set `fetch-depth: 0` in CI.";
            Error::new(format!(
                "--since: {problem}. {}",
                if is_shallow { deepen } else { otherwise }
            ))
        };
        let commit = self.run(&[
            "rev-parse",
            "--verify",
            "--quiet",
            "--end-of-options",
            &format!("{revision}^{{commit}}"),
        ])?;
        if commit.is_err() && revision == "HEAD" {
            // A hook on the very first commit: everything is new, as against the empty tree.
            return self.ask(&["hash-object", "-t", "tree", "--stdin"]);
        }
        let commit = commit.map_err(|_| {
            advise(
                format!("there is no commit `{revision}`"),
                "Check its spelling, or fetch it first.",
            )
        })?;
        self.run(&["merge-base", "HEAD", &commit])?.map_err(|_| {
            advise(
                format!("HEAD and `{revision}` have no commit in common"),
                "Name a branch that this one started from.",
            )
        })
    }

    /// May include files that were merely touched. Files that git ignores count as unchanged.
    pub fn differences(&self, commit: &str) -> Result<Vec<Difference>, Error> {
        let listing = self.ask(&[
            "diff-index",
            "-z",
            "--raw",
            "--no-abbrev",
            "--no-renames",
            "--ignore-submodules",
            commit,
            "--",
        ])?;
        let fields: Vec<_> = listing.split('\0').collect();
        let mut differences: Vec<_> = fields
            .chunks_exact(2)
            .filter_map(|record| {
                let [mode, _, blob, ..] = record[0].split(' ').collect::<Vec<_>>()[..] else {
                    return None;
                };
                let old_blob = match mode {
                    ":000000" => None,
                    ":100644" | ":100755" => Some(blob.to_owned()),
                    // What a link led to is not recorded.
                    _ => return None,
                };
                Some(Difference { path: self.root.join(record[1]), old_blob })
            })
            .collect();
        let untracked = self.ask(&["ls-files", "-z", "--others", "--exclude-standard"])?;
        let is_own =
            |path: &&str| !path.is_empty() && !path.split('/').any(|part| part == ".terraform");
        differences.extend(
            untracked
                .split('\0')
                .filter(is_own)
                .map(|path| Difference { path: self.root.join(path), old_blob: None }),
        );
        Ok(differences)
    }

    pub fn blobs(&self) -> Result<Blobs, Error> {
        let child = self
            .command(&["cat-file", "--batch"])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn();
        child
            .map(Blobs)
            .map_err(|error| Error::new(format!("git cat-file could not be run: {error}")))
    }
}

/// A running `git cat-file`.
pub struct Blobs(Child);

impl Blobs {
    pub fn read(&mut self, id: &str) -> io::Result<Vec<u8>> {
        let (Some(input), Some(output)) = (&mut self.0.stdin, &mut self.0.stdout) else {
            unreachable!("both are piped")
        };
        writeln!(input, "{id}")?;
        // Git writes nothing more until it is asked again, so the buffer ends up empty.
        let mut output = BufReader::new(output);
        let mut header = String::new();
        output.read_line(&mut header)?;
        let size: u64 = header
            .trim_end()
            .rsplit(' ')
            .next()
            .and_then(|size| size.parse().ok())
            .ok_or_else(|| io::Error::other("git lacks this object"))?;
        let mut content = output.take(size + 1);
        if size > MAX_FILE_BYTES as u64 {
            io::copy(&mut content, &mut io::sink())?;
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        let mut bytes = Vec::new();
        content.read_to_end(&mut bytes)?;
        bytes.pop();
        Ok(bytes)
    }
}

impl Drop for Blobs {
    fn drop(&mut self) {
        _ = self.0.wait();
    }
}
