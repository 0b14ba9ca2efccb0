use tfsight_syntax::*;

use crate::{parse_clean, print, source};

#[test]
fn expressions_have_the_right_shape() {
    for (written, expected) in [
        ("1 + 2 * 3 - 4 / 2 % 3", "((1 + (2 * 3)) - ((4 / 2) % 3))"),
        ("a || b && c == d < e + f", "(a || (b && (c == (d < (e + f)))))"),
        ("a + b < c != d && e || f", "(((((a + b) < c) != d) && e) || f)"),
        ("a - b - c", "((a - b) - c)"),
        ("a-b -1 - -c", "((a-b - 1) - (Negate c))"),
        ("!a.b == -c[0]", "((Not a.b) == (Negate c[0]))"),
        ("a ? b : c ? d : e", "(a ? b : (c ? d : e))"),
        ("a || b ? c ? 1 : 2 : 3 + 4", "((a || b) ? (c ? 1 : 2) : (3 + 4))"),
        ("[-1.5, -0, 1.e3, 007, true, null]", "[-1.5, 0, 1000, 7, true, null]"),
        ("a.b[0].c.*.d.01[*].e", "a.b[0].c.*.d.#1[*].e"),
        ("a[for.b]", "a[for.b]"),
        ("(a\n.b)", "paren(a.b)"),
        ("provider::aws::f(a, b...)", "provider::aws::f(a, b...)"),
        (
            "{ a = 1, a = 2\n(a) : 3\ntrue = a.b, a.b = 5 }",
            r#"{"a": 1, "a": 2, paren(a): 3, "true": a.b, a.b: 5}"#,
        ),
        ("{ a ? b : c : d }", "{(a ? b : c): d}"),
        ("[for in in in : if if if]", "(for in in in : if if if)"),
        ("{ for k, v in m : k => v... if !v }", "(for k, v in m : k => v... if (Not v))"),
        (r#""a${b}%{if c}d%{else}${e}%{endif}""#, r#"<"a" b if c <"d"> <e>>"#),
        (r#""%{for k, v in m}${v},%{endfor}!""#, r#"<for k, v in m <v ","> "!">"#),
    ] {
        let expr = parse_expression(&source("value", written)).unwrap();
        assert_eq!(print::expr(&expr), expected);
    }
}

#[test]
fn a_traversal_is_flat() {
    let expr = parse_expression(&source("value", "var.a[0].b")).unwrap();
    let (root, steps) = expr.as_path().unwrap();
    assert_eq!((root, steps.len()), ("var", 3));
}

#[test]
fn spans_cover_what_was_written() {
    let text = "a \"é\" c { # one\r\n  v = f(x.y [0], \"${ -z }\") + { k = 1 } /* two */\r\n}\r\n";
    let file = parse_clean("main.tf", text);
    let slice = |span| file.source.slice(span);
    let block = &file.blocks[0];
    assert_eq!(slice(block.span), text.trim_end());
    assert_eq!(slice(block.header()), "a \"é\" c");
    assert_eq!(
        file.comments.iter().map(|&span| slice(span)).collect::<Vec<_>>(),
        ["# one", "/* two */"]
    );

    let mut written = Vec::new();
    block.walk(&mut |expr| {
        written.push(slice(expr.span));
        match &expr.kind {
            ExprKind::Traversal(_, steps) => {
                written.extend(steps.iter().map(|step| slice(step.span)))
            }
            ExprKind::Template(Template { parts, .. }) => {
                let [TemplatePart::Interpolation(_, span)] = &**parts else { panic!("{parts:?}") };
                written.push(slice(*span));
            }
            _ => {}
        }
    });
    let (sum, call) = (r#"f(x.y [0], "${ -z }") + { k = 1 }"#, r#"f(x.y [0], "${ -z }")"#);
    let string = r#""${ -z }""#;
    let expected = [
        sum,
        call,
        "x.y [0]",
        ".y",
        "[0]",
        "x",
        "0",
        string,
        "${ -z }",
        "-z",
        "z",
        "{ k = 1 }",
        "k",
        "1",
    ];
    assert_eq!(written, expected);
}

#[test]
fn a_heredoc_spans_to_its_marker() {
    let file = parse_clean("a.tfvars", "v = <<-EOT\n  a\n  EOT\n");
    let value = &file.attributes[0].value;
    assert_eq!(file.source.slice(value.span), "<<-EOT\n  a\n  EOT");
    assert!(matches!(value.kind, ExprKind::Template(Template { is_heredoc: true, .. })));
}

#[test]
fn an_expression_must_be_the_whole_text() {
    for text in ["", "1 2", "a = 1", "[1", "1,"] {
        assert!(parse_expression(&source("value", text)).is_err(), "{text}");
    }
}
