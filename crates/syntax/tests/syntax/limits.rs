use tfsight_syntax::*;

use crate::{parse, parse_clean};

/// The kinds of a file's errors, when parsed on the stack that callers must give.
fn error_kinds(name: &'static str, text: String) -> Vec<SyntaxErrorKind> {
    let kinds = move || parse(name, text).errors.iter().map(|error| error.kind).collect();
    std::thread::Builder::new().stack_size(8 << 20).spawn(kinds).unwrap().join().unwrap()
}

#[test]
fn nesting_is_read_up_to_the_limit_and_refused_past_it() {
    for (open, close) in [
        ("[", "]"),
        ("(", ")"),
        ("f(", ")"),
        ("a[", "]"),
        ("{a=", "}"),
        ("!", ""),
        ("a?b:", ""),
        ("[for a in b:", "]"),
        ("\"${", "}\""),
        ("<<A\n${", "}\nA\n"),
    ] {
        let nested = |depth| format!("v = {}1{}\n", open.repeat(depth), close.repeat(depth));
        assert_eq!(error_kinds("a.tf", nested(MAX_NESTING)), [], "{open}");
        for depth in [MAX_NESTING + 1, 20_000] {
            assert_eq!(error_kinds("a.tf", nested(depth)), [SyntaxErrorKind::Limit], "{open}");
        }
    }
}

#[test]
fn everything_else_past_a_limit_is_refused() {
    let around = |open: &str, close: &str| open.repeat(20_000) + &close.repeat(20_000);
    for (name, text) in [
        ("a.tf", around("a {\n", "}\n")),
        ("a.tf", format!("v = \"{}\"", around("%{if a}", "%{endif}"))),
        ("a.tf", format!("v = 1{}", "+1".repeat(MAX_OPERATOR_CHAIN + 1))),
        ("a.tf", "v = 1e400".into()),
        ("a.tf", format!("v = [{}]", "[],".repeat(MAX_ITEM_TOKENS / 3))),
        ("a.tf", " ".repeat(MAX_FILE_BYTES + 1)),
        ("a.tfvars.json", format!("{{\"a\": {}}}", around("[", "]"))),
    ] {
        assert_eq!(error_kinds(name, text), [SyntaxErrorKind::Limit]);
    }
    assert_eq!(error_kinds("a.tf", format!("v = 1{}", "+1".repeat(MAX_OPERATOR_CHAIN))), []);
}

#[test]
fn errors_stop_at_their_limit() {
    let kinds = error_kinds("a.tf", "locals {\n".repeat(5_000));
    assert_eq!(kinds[..MAX_ERRORS], [SyntaxErrorKind::Invalid; MAX_ERRORS]);
    assert_eq!(kinds[MAX_ERRORS..], [SyntaxErrorKind::Limit]);
}

/// hcl-edit on its own would double its work at each level of these.
#[test]
fn a_mistake_deep_in_operators_is_found() {
    for mistake in
        ["1 & 1", "1 ! 1", "< 1", "in ! 1", "1e", "a.", "\"%{x}\"", "\"%{for}\"", "\"${a b}\""]
    {
        let text = format!("v = {}{mistake}{}", "1+1+(".repeat(50), ")".repeat(50));
        assert_eq!(error_kinds("a.tf", text), [SyntaxErrorKind::Invalid], "{mistake}");
    }
}

#[test]
fn objects_have_no_limit_on_their_keys() {
    let items: String = (0..40_000).map(|index| format!("k{index} = 1\n")).collect();
    let file = parse_clean("a.tfvars", format!("v = {{\n{items}}}\n"));
    let ExprKind::Object(items) = &file.attributes[0].value.kind else { panic!("not an object") };
    assert_eq!(items.len(), 40_000);
}
