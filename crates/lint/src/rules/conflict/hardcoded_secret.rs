use tfsight_analysis::{Argument, Marks, Op, Origin, Plan, Value};

use crate::is_secret_name;
use crate::rule::meta;
use crate::rules::validate::schema::{Evaluated, for_each_body};
use crate::{Context, Reporter, Rule};
use tfsight_analysis::query::replacing::{Ignored, ignored};
use tfsight_json::shape::entries;

const SECRET_WORDS: [&str; 7] =
    ["password", "passwd", "passphrase", "secret", "token", "key", "psk"];
/// An argument with one of these words names a secret, or is the public half of one.
const HARMLESS_WORDS: [&str; 13] = [
    "id", "ids", "arn", "name", "url", "uri", "version", "path", "file", "public", "type", "kms",
    "hash",
];
const REFERENCE_PREFIXES: [&str; 13] = [
    "arn:",
    "@Microsoft.KeyVault(",
    "{{",
    "${",
    "$(",
    "<",
    "projects/",
    "/subscriptions/",
    "https://",
    "ssh-",
    "-----BEGIN PUBLIC",
    "-----BEGIN CERTIFICATE",
    "keybase:",
];
/// What a secret store is given first is usually replaced by hand.
const SECRET_STORES: [&str; 2] = ["secret_string", "secret_data"];
const PLACEHOLDER_WORDS: [&str; 22] = [
    "change",
    "placeholder",
    "place_holder",
    "dummy",
    "replace",
    "todo",
    "tbd",
    "tbc",
    "xxx",
    "temp",
    "initial",
    "default",
    "fake",
    "mock",
    "test",
    "none",
    "empty",
    "update",
    "manual",
    "set",
    "populate",
    "your",
];

pub struct HardcodedSecret;

impl Rule for HardcodedSecret {
    meta! {
        "hardcoded-secret", Conflict, Warning;
        summary: "A password or key is written in the source.",
        explanation: "
A literal reaches a password-like argument that the provider marks sensitive: directly, or through
locals, a variable's default or a module argument. Everyone who can read the repository or its
history has the secret.

Take it from a sensitive variable without a default, from `random_password` or from a secret store,
and rotate the one that was committed. Values in tfvars files, references to secrets, and
placeholders under `ignore_changes` are not reported.",
        fails: r#"
resource "aws_db_instance" "orders" {
  engine            = "postgres"
  instance_class    = "db.t4g.micro"
  allocated_storage = 20
  username          = "orders"
  password          = "Example-Only-42"
}
"#,
        passes: r#"
resource "aws_db_instance" "orders" {
  engine                      = "postgres"
  instance_class              = "db.t4g.micro"
  allocated_storage           = 20
  username                    = "orders"
  manage_master_user_password = true
}
"#,
    }

    fn check_plan<'a>(&self, plan: &Plan<'a>, cx: &Context<'a>, out: &mut Reporter<'_>) {
        for_each_body(plan, out, |at, out| {
            let has_text = |it: &Argument| {
                it.value
                    .alternatives()
                    .any(|it| it.as_str().is_some() || it.result_of(Op::JsonEncode).is_some())
            };
            let is_sensitive = |it: &Argument| it.schema.is_some_and(|it| it.sensitive);
            for (argument, _) in at.arguments(|it| is_sensitive(it) && has_text(it)) {
                if !is_password_like(argument.name) && !is_store(at, argument) {
                    continue;
                }
                let candidates = argument.value.alternatives().flat_map(candidates);
                for literal in candidates.filter(|it| is_secret(*it, at, argument)) {
                    let span = literal.written().span();
                    if cx.var_files.iter().any(|file| file.source.id == span.file) {
                        continue;
                    }
                    let owner = at.source.label(0).unwrap_or_default();
                    let message = format!(
                        "`{}{}` of {owner} is written in the source, so whoever can read the repository has it",
                        at.path, argument.name
                    );
                    let finding = out.report(span, message).help(
                        "Take it from a sensitive variable without a default or from a secret store, and rotate it.",
                    );
                    if !argument.span.contains(span) {
                        finding.related(argument.name_span(), "it is used here");
                    }
                }
            }
        });
    }
}

fn is_password_like(name: &str) -> bool {
    let has_any = |words: &[&str]| name.split('_').any(|word| words.contains(&word));
    has_any(&SECRET_WORDS) && !has_any(&HARMLESS_WORDS)
}

/// Whether it is the content of a stored secret, or of a parameter that is named as one.
fn is_store<'a>(at: Evaluated<'_, 'a>, argument: &Argument<'a>) -> bool {
    let name = || at.instance?.get("name")?.as_str();
    SECRET_STORES.contains(&argument.name)
        || argument.name == "value" && name().is_some_and(is_secret_name)
}

/// The value itself, and the members with a secret's name if it is an encoded object.
fn candidates(value: Value<'_>) -> impl Iterator<Item = Value<'_>> {
    let encoded = value.result_of(Op::JsonEncode).unwrap_or_default().iter();
    let members = encoded.flat_map(|object| entries(*object).0);
    members.filter(|member| is_secret_name(member.key)).map(|member| member.value).chain([value])
}

fn is_secret<'a>(value: Value<'a>, at: Evaluated<'_, 'a>, argument: &Argument<'a>) -> bool {
    let (Some(text), Origin::Text(_)) = (value.as_str(), value.written().origin()) else {
        return false;
    };
    let is_replaced_later = || {
        is_store(at, argument)
            || at
                .instance
                .is_none_or(|it| matches!(ignored(it, at.path, argument.name), Ignored::Wholly))
    };
    if let Ok(members) = serde_json::from_str::<serde_json::Map<_, _>>(text) {
        let secrets = members.iter().filter(|(name, _)| is_secret_name(name));
        let mut texts = secrets.filter_map(|(_, member)| member.as_str());
        return !value.has(Marks::FILE) && texts.any(|text| !is_placeholder(text));
    }
    let is_reference = REFERENCE_PREFIXES.iter().any(|prefix| text.starts_with(prefix));
    let is_harmless =
        value.has(Marks::FILE) || is_reference || is_placeholder(text) && is_replaced_later();
    text.contains(char::is_alphanumeric) && !is_harmless
}

/// It says so, is filler such as zeros, or is plain words: people give real secrets a digit.
fn is_placeholder(text: &str) -> bool {
    let text = text.to_lowercase();
    let mut characters: Vec<_> = text.chars().filter(char::is_ascii_alphanumeric).collect();
    characters.sort_unstable();
    characters.dedup();
    characters.len() <= 2
        || "01234567890123456789".contains(&text)
        || PLACEHOLDER_WORDS.iter().any(|word| text.contains(word))
        || !text.contains(|letter: char| letter.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use super::HardcodedSecret as RULE;
    use crate::Severity::Warning;
    use crate::testing::{Example, assert_flags};

    const SECRET: &str = "\"k9-Vq27-zz\"";

    fn database(password: &str) -> String {
        format!("resource \"aws_db_instance\" \"a\" {{\n password = {password}\n}}\n")
    }

    #[test]
    fn points_at_the_literal_and_does_not_quote_it() {
        let module = format!("# file: db/main.tf\nvariable \"p\" {{}}\n{}", database("var.p"));
        for text in [
            format!("locals {{ p = {SECRET} }}\n{}", database("local.p")),
            format!("variable \"p\" {{ default = {SECRET} }}\n{}", database("var.p")),
            format!("module \"db\" {{\n source = \"./db\"\n p = {SECRET}\n}}\n{module}"),
            database(&format!("var.given ? var.p : {SECRET}")),
        ] {
            assert_flags(&RULE, &text, &[(Warning, SECRET)]);
            assert!(!Example::check(&RULE, &text).findings[0].message.contains("k9"));
        }
    }

    #[test]
    fn leaves_what_is_no_secret() {
        assert_flags(&RULE, &database("\"\""), &[]);
        assert_flags(&RULE, &database("\"{{resolve:ssm-secure:db}}\""), &[]);
        let supplied = format!(
            "variable \"p\" {{}}\n{}# file: terraform.tfvars\np = {SECRET}",
            database("var.p")
        );
        assert_flags(&RULE, &supplied, &[]);
    }

    #[test]
    fn looks_at_what_a_secret_store_is_given() {
        let store = |text: &str| {
            format!(
                "resource \"aws_secretsmanager_secret_version\" \"a\" {{ secret_string = {text:?} }}"
            )
        };
        assert_flags(&RULE, &store("changeme"), &[]);
        assert_flags(&RULE, &store(r#"{"host": "db1", "password": ""}"#), &[]);
        assert_eq!(Example::check(&RULE, &store(r#"{"password": "k9-Vq27"}"#)).findings.len(), 1);
    }

    #[test]
    fn a_placeholder_may_name_a_product_with_a_digit() {
        let text = "resource \"aws_secretsmanager_secret_version\" \"a\" {\n secret_string = \"your-auth0-secret\"\n}\n";
        assert_flags(&RULE, text, &[]);
    }

    #[test]
    fn a_placeholder_must_be_ignored() {
        let ignoring =
            |text| database(&format!("{text}\n lifecycle {{ ignore_changes = [password] }}"));
        assert_flags(&RULE, &ignoring("\"CHANGE-ME-1\""), &[]);
        assert_flags(&RULE, &ignoring(SECRET), &[(Warning, SECRET)]);
        assert_flags(&RULE, &database("\"CHANGE-ME-1\""), &[(Warning, "\"CHANGE-ME-1\"")]);
    }
}
