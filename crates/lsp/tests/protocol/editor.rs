//! A small editor, with a project in a temporary folder.

use std::fs;
use std::path::PathBuf;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use lsp_server::{Connection, Message, Notification, Request, ResponseError};
use serde_json::{Value as Json, json};
use tempfile::TempDir;
use tfsight_analysis::MemoryFiles;

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(60);
/// Every small example would otherwise get these.
const CONFIG: &str =
    "ignore = [\"required-version\", \"required-providers\", \"typed-variables\"]\n";

pub struct Editor {
    folder: TempDir,
    connection: Connection,
    server_end: Option<Connection>,
    server: Option<JoinHandle<anyhow::Result<()>>>,
    /// Numbers both requests and versions.
    counter: i32,
    /// Everything that the server has sent.
    pub heard: Vec<Message>,
}

impl Editor {
    /// Files are split as in a rule's example. The server is not running yet.
    pub fn with_files(files: &str) -> Self {
        let folder = tempfile::Builder::new().prefix("project").tempdir().unwrap();
        let (connection, server_end) = Connection::memory();
        let (server_end, heard) = (Some(server_end), Vec::new());
        let editor = Self { folder, connection, server_end, server: None, counter: 0, heard };
        editor.write(".tfsight.hcl", CONFIG);
        for (path, bytes) in MemoryFiles::from_example(files).0 {
            let name = path.strip_prefix(MemoryFiles::EXAMPLE_FOLDER).unwrap();
            editor.write(name.to_str().unwrap(), str::from_utf8(&bytes).unwrap());
        }
        editor
    }

    pub fn start(files: &str) -> Self {
        Self::start_with(files, json!({}))
    }

    pub fn start_with(files: &str, capabilities: Json) -> Self {
        let mut editor = Self::with_files(files);
        editor.initialize(json!({"capabilities": capabilities, "rootUri": editor.uri("")}));
        editor.run();
        editor
    }

    pub fn initialize(&mut self, params: Json) {
        self.ask("initialize", params);
        self.notify("initialized", json!({}));
    }

    /// Starts the server, which finds all that was sent so far waiting.
    pub fn run(&mut self) {
        let connection = self.server_end.take().unwrap();
        let thread = thread::Builder::new().stack_size(16 << 20);
        self.server = Some(thread.spawn(move || tfsight_lsp::serve(&connection)).unwrap());
    }

    pub fn exit(mut self) -> anyhow::Result<()> {
        self.notify("exit", Json::Null);
        self.server.take().unwrap().join().unwrap()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// The name is not escaped.
    pub fn uri(&self, name: &str) -> String {
        format!("{}/{name}", tfsight_lsp::file_uri(self.folder.path()))
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    pub fn notify(&self, method: &str, params: Json) {
        self.connection.sender.send(Notification::new(method.into(), params).into()).unwrap();
    }

    pub fn tell_about(&self, method: &str, name: &str) {
        self.notify(method, json!({"textDocument": {"uri": self.uri(name)}}));
    }

    pub fn open(&mut self, name: &str) {
        self.open_as(name, &self.read(name));
    }

    pub fn open_as(&mut self, name: &str, text: &str) {
        let document =
            json!({"uri": self.uri(name), "languageId": "terraform", "version": 0, "text": text});
        self.notify("textDocument/didOpen", json!({"textDocument": document}));
    }

    /// Returns the new version.
    pub fn change(&mut self, name: &str, change: Json) -> i32 {
        self.counter += 1;
        let document = json!({"uri": self.uri(name), "version": self.counter});
        let params = json!({"textDocument": document, "contentChanges": [change]});
        self.notify("textDocument/didChange", params);
        self.counter
    }

    pub fn set_text(&mut self, name: &str, text: &str) -> i32 {
        self.change(name, json!({"text": text}))
    }

    pub fn ask(&mut self, method: &str, params: Json) -> i32 {
        self.counter += 1;
        let request = Request::new(self.counter.into(), method.into(), params);
        self.connection.sender.send(request.into()).unwrap();
        self.counter
    }

    pub fn answer(&mut self, id: i32) -> Result<Json, ResponseError> {
        self.wait(|editor| {
            editor.heard.iter().find_map(|message| match message {
                Message::Response(it) if it.id == id.into() => Some(it.response_result.clone()),
                _ => None,
            })
        })
    }

    pub fn request(&mut self, method: &str, params: Json) -> Json {
        let id = self.ask(method, params);
        self.answer(id).unwrap()
    }

    /// What has been published for a file, oldest first.
    pub fn published(&self, name: &str) -> Vec<Json> {
        let uri = self.uri(name);
        let notes = self.heard.iter().filter_map(|message| match message {
            Message::Notification(note) if note.params["uri"] == uri => Some(note.params.clone()),
            _ => None,
        });
        notes.collect()
    }

    /// Waits until a file shows these rules and no others, and returns its diagnostics.
    #[track_caller]
    pub fn expect(&mut self, name: &str, rules: &[&str]) -> Json {
        self.wait(|editor| {
            let last = editor.published(name).pop().filter(|last| rules_of(last) == rules)?;
            Some(last["diagnostics"].clone())
        })
    }

    /// Waits for the first answer to a version.
    #[track_caller]
    pub fn first_for(&mut self, name: &str, version: i32) -> Json {
        self.wait(|editor| editor.published(name).into_iter().find(|it| it["version"] == version))
    }

    #[track_caller]
    fn wait<R>(&mut self, find: impl Fn(&Self) -> Option<R>) -> R {
        loop {
            if let Some(found) = find(self) {
                return found;
            }
            match self.connection.receiver.recv_timeout(PATIENCE) {
                Ok(message) => self.heard.push(message),
                Err(error) => panic!("{error}, after {}", json!(self.heard)),
            }
        }
    }
}

/// A diagnostic that no rule made has the empty name.
pub fn rules_of(published: &Json) -> Vec<&str> {
    let diagnostics = published["diagnostics"].as_array().unwrap();
    diagnostics.iter().map(|it| it["code"].as_str().unwrap_or_default()).collect()
}

pub fn range(line: usize, start: usize, end: usize) -> Json {
    json!({"start": {"line": line, "character": start}, "end": {"line": line, "character": end}})
}
