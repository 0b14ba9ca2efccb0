use tfsight_syntax::{Source, Span};

use crate::edits::{indentation, line_around};
use crate::rule::meta;
use crate::{Context, Edit, Reporter, Rule, Safety};

pub struct CommentSyntax;

impl Rule for CommentSyntax {
    meta! {
        "comment-syntax", Hygiene, Note, off;
        summary: "A comment does not start with `#`.",
        explanation: "
Terraform also reads `//` and `/* */`, but its style guide uses `#` throughout. A `/* */` comment
on one line is left alone, as it may sit in the middle of an expression.

The fix is safe.",
        fails: "// Shared by all regions.\nlocals {}\n",
        passes: "# Shared by all regions.\nlocals {}\n",
    }

    fn check_module(&self, cx: &Context<'_>, out: &mut Reporter<'_>) {
        for file in &cx.module.files {
            for &comment in &file.comments {
                let text = file.source.slice(comment);
                let edit = if text.starts_with("//") {
                    Some(line_comment_edit(text, comment))
                } else if text.starts_with("/*") && text.contains('\n') {
                    block_comment_edit(&file.source, comment)
                } else {
                    continue;
                };
                let opener = Span { end: comment.start + 2, ..comment };
                let finding = out.report(opener, "this comment does not start with `#`");
                finding.help("Start each line of the comment with `#`.");
                if let Some(edit) = edit {
                    finding.fix(Safety::Safe, "Use `#`", [edit]);
                }
            }
        }
    }
}

/// A banner of slashes keeps its width.
fn line_comment_edit(text: &str, comment: Span) -> Edit {
    let slashes = text.len() - text.trim_start_matches('/').len();
    let hashes = "#".repeat(if slashes == 2 { 1 } else { slashes });
    Edit::replace(Span { end: comment.start + slashes as u32, ..comment }, hashes)
}

/// Only for a comment that has its lines to itself.
fn block_comment_edit(source: &Source, comment: Span) -> Option<Edit> {
    let indent = indentation(source, comment)?;
    let inner = source.slice(comment).strip_prefix("/*")?.strip_suffix("*/")?;
    let text = format!("#{}", without_margin(inner).join(&format!("\n{indent}#")));
    line_around(source, comment).1.trim().is_empty().then(|| Edit::replace(comment, text))
}

/// A block comment's lines as they follow a `#`, without their common indentation or margin of stars.
fn without_margin(inner: &str) -> Vec<String> {
    let (first, rest) = inner.trim_end().split_once('\n').unwrap_or((inner, ""));
    let written = || rest.lines().filter(|line| !line.trim().is_empty());
    let is_starred = written().all(|line| line.trim_start().starts_with('*'));
    let indent_of = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let margin = written().map(indent_of).min().unwrap_or(0);
    let rest = rest.lines().map(|line| match line.trim_start().strip_prefix('*') {
        Some(text) if is_starred => text.strip_prefix(' ').unwrap_or(text),
        _ => line.get(margin..).unwrap_or_default(),
    });
    std::iter::once(first.strip_prefix('*').unwrap_or(first).trim())
        .chain(rest)
        .map(|line| format!(" {line}").trim_end().to_owned())
        .skip_while(String::is_empty)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::CommentSyntax;
    use crate::rules::hygiene::testing::{assert_fixes, assert_notes, assert_unfixed};

    #[test]
    fn rewrites_comments_and_keeps_their_text() {
        assert_fixes(&CommentSyntax, "locals {} // a // b\n", "locals {} # a // b\n");
        assert_fixes(&CommentSyntax, "///// a\n", "##### a\n");
        assert_fixes(
            &CommentSyntax,
            "locals {\n  /*\n  a\n\n    b\n  */\n}\n",
            "locals {\n  # a\n  #\n  #   b\n}\n",
        );
        assert_fixes(&CommentSyntax, "/**\r\n * a\r\n *\r\n *   b\r\n */", "# a\n#\n#   b");
        assert_fixes(&CommentSyntax, "/* a\n   b */\n", "# a\n# b\n");
        assert_unfixed(&CommentSyntax, "locals {\n  a = 1 /* x\n  */ + 2\n}\n");
    }

    #[test]
    fn leaves_strings_and_inline_comments() {
        assert_notes(&CommentSyntax, "locals {\n  a = /* why */ \"http://x\"\n}\n", &[]);
    }
}
