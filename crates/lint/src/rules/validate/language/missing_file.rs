use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use serde::Deserialize;
use tfsight_analysis::data::{Table, table};
use tfsight_analysis::{
    Argument, Certainty, Instance, Marks, Module, Op, Plan, join_lexically, relative_path,
};

use crate::rule::meta;
use crate::{Reporter, Rule, Severity, did_you_mean, nearest};

static PATHS: LazyLock<Table<Paths>> = table!("local-paths");

#[derive(Deserialize)]
#[serde(bound = "'de: 'static")]
struct Paths {
    reads: Vec<&'static str>,
}

/// The functions that give a file's content.
const READERS: [Op; 3] = [Op::File, Op::FileBase64, Op::TemplateFile];

pub struct MissingFile;

macro_rules! upload {
    ($source:literal) => {
        concat!(
            "resource \"aws_s3_object\" \"page\" {\n  bucket = \"site\"\n  key    = \"index.html\"\n  source = ",
            $source,
            "\n}\n"
        )
    };
}

impl Rule for MissingFile {
    meta! {
        "missing-file", Validate, Warning;
        summary: "An argument that takes the path of a local file names none.",
        explanation: "
A file may be built before Terraform runs, so one that is missing is reported only on a sign of a
slip: the argument gets a file's content instead of its path; `{path.module}` lacks its `$`; the
folder holds a file with a near name; a template is in another of the module's folders; or the path
is right from the module's own folder, or from one above or below.
Terraform reads relative paths from the root module's folder.",
        fails: upload!("file(\"index.html\")"),
        passes: upload!("\"index.html\""),
    }

    fn check_instance<'a>(
        &self,
        instance: &'a Instance<'a>,
        plan: &Plan<'a>,
        out: &mut Reporter<'_>,
    ) {
        for name in PATHS.rows(instance.type_name()).flat_map(|row| &row.reads) {
            let Some(argument) = instance.body.argument(name) else { continue };
            let value = argument.value;
            let certainty = Certainty::of(value.marks(), instance.presence());
            if !value.has(Marks::SENSITIVE | Marks::DEFAULT)
                && Severity::of_failure(certainty).is_some()
                && let Some((message, help)) = slip_in_argument(argument, instance, plan)
            {
                out.report(argument.span, message).help(help);
            }
        }
    }
}

/// A message and its help.
type Slip = (String, String);

pub fn content_for_path() -> Slip {
    ("this is a file's content, where its path is needed".into(), "Give the path itself.".into())
}

fn slip_in_argument<'a>(
    argument: &Argument<'a>,
    instance: &Instance<'a>,
    plan: &Plan<'a>,
) -> Option<Slip> {
    let value = argument.value;
    if READERS.iter().any(|op| value.result_of(*op).is_some()) {
        return Some(content_for_path());
    }
    // What another resource names, it may also write.
    let text = value.as_str().filter(|_| !value.has(Marks::RESOURCE | Marks::LOOKUP))?;
    let is_placed = !plan.has_callers && plan.entry.composed_by.is_none();
    if !is_placed || text.is_empty() || text.contains(".terraform/") {
        return None;
    }
    let path = join_lexically(&plan.entry.folder, text);
    let is_written = |it: &&Instance| {
        let output = it
            .get("output_path")
            .or(it.get("filename").filter(|_| it.type_name().starts_with("local_")));
        output.is_some_and(|output| {
            output
                .as_str()
                .is_none_or(|it| join_lexically(&plan.entry.folder, it).starts_with(&path))
        })
    };
    if plan.workspace.is_in_project(&path) && exists(&path, plan) {
        return None;
    }
    slip_in_path(&path, instance.scope.module, plan)
        .filter(|_| !plan.instances.iter().any(is_written))
}

fn exists(path: &Path, plan: &Plan<'_>) -> bool {
    path.file_name().is_none() || plan.workspace.entry(path).is_some()
}

/// What shows that a path, which leads nowhere, is not merely that of a file yet to be built.
pub fn slip_in_path(path: &Path, module: &Module, plan: &Plan<'_>) -> Option<Slip> {
    let (text, name) = (path.to_str()?, path.file_name()?.to_str()?);
    if text.trim_end().contains('\n') {
        return Some(content_for_path());
    }
    let message = format!("there is no file {name:?}");
    if text.contains("{path.") {
        return Some((message, "An interpolation starts with `$`.".into()));
    }
    let help = near_name(path, name, plan).map(|it| did_you_mean(&it)).or_else(|| {
        let place =
            near_place(path, module, plan).or_else(|| moved_template(name, module, plan))?;
        let meant = relative_path(&place, &module.folder);
        Some(format!("It is at \"${{path.module}}/{meant}\"."))
    })?;
    Some((message, help))
}

fn near_name(path: &Path, name: &str, plan: &Plan<'_>) -> Option<String> {
    let folder = path.parent().filter(|it| plan.workspace.is_in_project(it))?;
    let entries = plan.workspace.list(folder).ok()?;
    let digits = |text: &str| text.matches(char::is_numeric).collect::<String>();
    let is_alike = |other: &&str| {
        Path::new(other).extension() == path.extension() && digits(other) == digits(name)
    };
    let files = entries.iter().filter(|entry| !entry.is_folder).map(|entry| &*entry.name);
    nearest(name, files.filter(is_alike)).map(str::to_owned)
}

/// The same path from the module's folder, or with one `../` more or fewer.
fn near_place(path: &Path, module: &Module, plan: &Plan<'_>) -> Option<PathBuf> {
    let root = &plan.entry.folder;
    let written = relative_path(path, root);
    let is_upward = written.starts_with("../");
    let others = [
        Some(join_lexically(&module.folder, &written)),
        is_upward.then(|| join_lexically(root, &written["../".len()..])),
        is_upward.then(|| join_lexically(root, format!("../{written}"))),
    ];
    let mut others = others.into_iter().flatten();
    others.find(|it| it != path && plan.workspace.is_in_project(it) && exists(it, plan))
}

/// A file of this name in the module's folders. Only for a template, as no step builds one.
fn moved_template(name: &str, module: &Module, plan: &Plan<'_>) -> Option<PathBuf> {
    const MAX_FOLDERS: usize = 64;
    [".tpl", ".tftpl", ".tmpl"].iter().find(|it| name.ends_with(*it))?;
    let mut folders = vec![module.folder.to_path_buf()];
    for next in 0..MAX_FOLDERS {
        let folder = folders.get(next)?.clone();
        for entry in plan.workspace.list(&folder).ok()?.iter() {
            if entry.is_folder && !entry.name.starts_with('.') {
                folders.push(folder.join(&*entry.name));
            } else if *entry.name == *name {
                return Some(folder.join(name));
            }
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::super::invalid_call::InvalidCall;
    use super::*;
    use crate::Severity::{Error, Warning};
    use crate::testing::assert_flags;

    #[test]
    fn a_template_in_another_folder_is_a_slip() {
        let with = |name: &str| {
            format!(
                "output \"o\" {{\n value = file(\"{name}\")\n}}\n# file: templates/iam/{name}\ntext\n"
            )
        };
        let count = |name| crate::testing::Example::check(&InvalidCall, &with(name)).findings.len();
        assert_eq!([count("role.json.tpl"), count("app.js")], [1, 0]);
    }

    #[test]
    fn a_module_reads_relative_paths_from_the_root() {
        let called = |source: &str| {
            format!(
                "module \"m\" {{\n source = \"./m\"\n}}\n# file: m/app.js\n\n# file: m/main.tf\n\
                 data \"archive_file\" \"a\" {{\n {source}\n}}\n"
            )
        };
        let wrong = "source_file = \"./app.js\"";
        assert_flags(&MissingFile, &called(wrong), &[(Warning, wrong)]);
        assert_flags(&MissingFile, &called("source_file = \"${path.module}/app.js\""), &[]);
        assert_flags(&MissingFile, &called("source_file = \"build/app.js\""), &[]);
    }

    #[test]
    fn functions_get_the_same_signs() {
        for path in ["\"a\\nb\"", "\"{path.module}/a\""] {
            for function in ["file", "filebase64"] {
                let text = format!("output \"a\" {{ value = {function}({path}) }}");
                assert_flags(&InvalidCall, &text, &[(Error, path)]);
            }
        }
        let rendered = "templatefile(var.a, {})";
        let with =
            |hash| format!("variable \"a\" {{}}\noutput \"a\" {{ value = {hash}({rendered}) }}");
        assert_flags(&InvalidCall, &with("filemd5"), &[(Error, rendered)]);
        assert_flags(&InvalidCall, &with("md5"), &[]);
    }
}
