use crate::errors::assert_error;
use crate::{parse, parse_clean, print};

pub const EXAMPLE: &str = r#"{
  "//": "A comment with ${",
  "terraform": {
    "required_providers": {"aws": {"version": "~> 6", "configuration_aliases": ["aws.west"]}},
    "backend": {"s3": {"key": "a"}}
  },
  "variable": {"v": {
    "type": "list(string)", "default": ["${a"],
    "validation": [{"condition": "${var.v != null}"}]
  }},
  "provider": {"aws": [{"region": "a"}, {"alias": "west"}]},
  "resource": {"aws_instance": {"web": {
    "//": "Another",
    "provider": "aws.west",
    "depends_on": ["module.m"],
    "name": "web-${count.index}\n$${a}",
    "disk": [{"//": "${", "size": -1.5e1, "${var.k}": null}],
    "dynamic": {"tag": {"iterator": "t", "content": {"key": "${t.key}"}}},
    "lifecycle": {"ignore_changes": ["tags[\"a\"]"], "precondition": {"condition": true}},
    "provisioner": [{"local-exec": {"when": "destroy", "connection": {"host": "h"}}}]
  }}},
  "module": {"m": {"providers": {"aws": "aws.west", "aws.b": "aws"}}},
  "moved": [{"from": "a.b", "to": "a.c[0]"}],
  "locals": null
}"#;

#[test]
fn json_lowers_to_blocks() {
    let file = parse_clean("main.tf.json", EXAMPLE);
    let expected = [
        r#"terraform {required_providers {aws={"version": "~> 6", "configuration_aliases": [aws.west]}}"#,
        r#"backend s3 {key="a"}}"#,
        r#"variable v {type=list(string); default=["${a"]; validation {condition=<(var.v != null)>}}"#,
        r#"provider aws {region="a"}; provider aws {alias="west"}"#,
        r#"resource aws_instance web {provider=aws.west; depends_on=[module.m]"#,
        r#"name=<"web-" count.index "\n${a}">; disk=[{"//": "${", "size": -15, <var.k>: null}]"#,
        r#"dynamic tag {iterator=t; content {key=<t.key>}}"#,
        r#"lifecycle {ignore_changes=[tags["a"]]; precondition {condition=true}}"#,
        r#"provisioner local-exec {when=destroy; connection {host="h"}}}"#,
        r#"module m {providers={"aws": aws.west, aws.b: aws}}"#,
        r#"moved {from=a.b; to=a.c[0]}"#,
    ];
    assert_eq!(print::file(&file), expected.join("; "));
    assert!(file.blocks.iter().all(|block| block.is_json));
}

#[test]
fn spans_reach_through_escapes() {
    let file =
        parse_clean("a.tofu.json", r#"{"output": {"o": {"value": "\n${f(\"é\", var.x)}"}}}"#);
    let mut written = Vec::new();
    file.blocks[0].walk(&mut |expr| written.push(file.source.slice(expr.span)));
    assert_eq!(written[1..], [r#"f(\"é\", var.x)"#, r#"\"é\""#, "var.x", "var"]);
    assert_eq!(file.source.slice(file.blocks[0].header()), r#""o""#);
}

#[test]
fn values_are_plain() {
    let file =
        parse_clean("a.auto.tfvars.json", r#"{"//": 1, "a": "${b}", "c": {"d": ["\ud800"]}}"#);
    assert_eq!(print::file(&file), "a=\"${b}\"; c={\"d\": [\"\u{fffd}\"]}");
}

#[test]
fn what_terraform_lets_pass_is_no_error() {
    parse_clean("a.tf.json", *b"{\"locals\": {\"a\": \"caf\xe9 ${1}\"}}");
    parse_clean("a.tf.json", r#"[{"locals": {"a": "\u001a${1}"}}, {"locals": []}]"#);
    parse_clean("a.tf.json", r#"{"resource": {"a": {"b": {"disk": {}, "disk": {}}}}}"#);
}

#[test]
fn mistakes_are_named_where_they_are() {
    for (marked, words) in [
        ("▶", "ends too soon"),
        ("▶\u{feff}{}", "byte-order mark"),
        ("{\"locals\": {\"a\": 1,\n▶}}", "no comma"),
        ("{\n  ▶// a\n}", "`\"//\"` key"),
        (r#"{"locals": {"é": ▶'a'}}"#, "double quotes"),
        (r#"{"locals": ▶"a"}"#, "JSON object"),
        (r#"{"locals": [▶null]}"#, "JSON object"),
        (r#"{"resource": {"a": ▶{}}}"#, "label"),
        (r#"{"locals": {"a": 1, ▶"a": 2}}"#, "already set"),
        (r#"{"resource": {"a": {"b": {"c": 1, ▶"c": 2}}}}"#, "already set"),
        (r#"{"locals": {"a": "\n${1 +▶}"}}"#, "expected a value"),
        (r#"{"module": {"a": {"depends_on": ["▶${a.b}"]}}}"#, "as a reference"),
    ] {
        assert_error("main.tf.json", marked, words);
    }
}

#[test]
fn whole_blocks_before_an_error_stay_in_the_tree() {
    let file = parse("a.tf.json", r#"{"output": {"a": {"value": 1}, "b": {"value": 2 3}}}"#);
    assert_eq!((print::file(&file).as_str(), file.errors.len()), ("output a {value=1}", 1));
}
