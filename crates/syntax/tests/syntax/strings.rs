//! Decoded text and its way back to the file. The values are those that Terraform gives.

use tfsight_syntax::*;

use crate::cases::render;
use crate::{parse_clean, print, source};

fn value(written: &str) -> Expr {
    parse_clean("a.tfvars", format!("v = {written}\n")).attributes.remove(0).value
}

#[test]
fn text_is_decoded() {
    for (written, expected) in [
        (r#""\u00e9\U0001F600\t\\n\"""#, "é😀\t\\n\""),
        ("\"e\u{301} \\u0065\\u0301\"", "é é"),
        ("\"a\u{1a}\"", "a\u{1a}"),
        (r#""a \n ${~1~} \t b""#, "a1b"),
        ("<<A\n\\n $${a} %%{b}\nA", "\\n ${a} %{b}\n"),
        ("<<A\na \n \n${~1~} \n b\nA", "a \n1 b\n"),
        ("<<-A\n    a\n \n\n      b\n  A", "a\n \n\n  b\n"),
        ("<<-A\n    a ${1}  b\n   ${2}\nA", " a 1  b\n2\n"),
        ("<<-A\n  %{ if true ~}\n    a\n  %{ endif ~}\nA", "    a\n"),
    ] {
        assert_eq!(render(&value(written), "").unwrap(), expected, "{written}");
    }
}

#[test]
fn a_stripped_space_still_makes_an_interpolation_a_string() {
    assert!(matches!(value(r#""${1}""#).unwrapped().kind, ExprKind::Number(_)));
    assert!(matches!(value(r#"" ${~1}""#).unwrapped().kind, ExprKind::Template(_)));
}

pub fn literals(expr: &Expr) -> Vec<&Literal> {
    fn collect<'a>(parts: &'a [TemplatePart], found: &mut Vec<&'a Literal>) {
        for part in parts {
            match part {
                TemplatePart::Literal(literal) => found.push(literal),
                TemplatePart::Interpolation(..) => {}
                TemplatePart::For(each) => collect(&each.body, found),
                TemplatePart::If(choice) => {
                    collect(&choice.then, found);
                    collect(&choice.otherwise, found);
                }
            }
        }
    }
    let mut found = Vec::new();
    match &expr.kind {
        ExprKind::String(literal) => found.push(literal),
        ExprKind::Template(template) => collect(&template.parts, &mut found),
        _ => {}
    }
    found
}

#[test]
fn each_character_maps_to_where_it_was_written() {
    for (name, text) in [
        ("a.tf", r#"locals { v = "X\n\u00e9X$${X ${~1~}  X" }"#),
        ("a.tf", "locals { v = \"e\u{301}Xe\u{301}e\u{301}X\" }"),
        (
            "a.tf",
            "locals {\r\n v = <<-A\r\n  X\r\n\r\n   é%%{X${1}X\r\n  %{if true}X%{endif}\r\n  A\r\n}",
        ),
        ("a.tf.json", r#"{"locals": {"v": "\"X\ud83d\ude00X$${X${1}\nX"}}"#),
    ] {
        let file = parse_clean(name, text);
        let mapped: Vec<_> = literals(file.blocks[0].expr("v").unwrap())
            .into_iter()
            .flat_map(|literal| {
                literal.text.match_indices('X').map(|(at, _)| literal.file_offset(at))
            })
            .collect();
        let written: Vec<_> = text.match_indices('X').map(|(at, _)| at as u32).collect();
        assert_eq!(mapped, written, "{text}");
    }
}

#[test]
fn an_escape_maps_to_its_backslash_and_the_end_to_the_quote() {
    let value = value(r#""a\u00e9""#);
    let literal = literals(&value)[0];
    assert_eq!([0, 1, 3].map(|offset| literal.file_offset(offset)), [5, 6, 12]);
}

#[test]
fn template_files_are_verbatim() {
    for (text, expected) in [
        ("", ""),
        ("\u{feff}\"a\\n\"${b}", r#""\"a\\n\"" b"#),
        ("<<${b}", r#""<<" b"#),
        ("a \n \n%{~ if c ~} \n \nb%{endif}", r#""a \n" if c <" \nb"> <>"#),
        ("a\rb${c}", r#""a\rb${c}""#),
    ] {
        let template = parse_template(&source("a.tftpl", text)).unwrap();
        assert_eq!(print::parts(&template.parts), expected);
        assert!(!template.is_heredoc);
    }
    let error = parse_template(&source("a.tftpl", "echo ${HOME:-/}")).unwrap_err();
    assert!(error.help.unwrap().contains("`$${`"));
}
