//! No planted secret appears in any output, however it is written or mistyped.

use fastrand::Rng;
use serde_json::json;

use crate::lsp::framed;
use crate::project::Project;
use crate::since::committed;

const FORMATS: &str = "human concise json github sarif gitlab azure rdjson checkstyle junit";
/// Each part of each secret starts with this, and nothing else does.
const TELL: &str = "zq";

/// `SECRET` stands for an HCL expression, and `BARE` for text. The lines around have findings and
/// fixes, so that they are shown, and an edit of the secret replaces something.
const PLACES: [&str; 16] = [
    "variable \"k\" { sensitive = true }\nvariable \"n\" { type = number }
resource \"random_pet\" \"a\" { keepers = { a = var.k } }
# file: terraform.tfvars\nn = \"x\"\nk = SECRET\n",
    "variable \"k\" {}\nvariable \"number\" { type = number }
resource \"aws_db_instance\" \"a\" { password = var.k }
# file: terraform.tfvars\nk = SECRET\nnumbr = 1\n",
    "variable \"k\" { sensitive = true }\nvariable \"n\" { type = number }
# file: prod.tfvars\nk = SECRET\nn = [\n",
    "variable \"db\" { type = object({ size = number, password = string }) }
resource \"random_pet\" \"a\" { keepers = var.db }
# file: terraform.tfvars\ndb = { size = 1, password = SECRET }\n",
    "variable \"db\" { type = object({ size = number, code = string }) }
resource \"aws_db_instance\" \"a\" { password = var.db.code }
# file: a.auto.tfvars\ndb = { size = \"x\", code = SECRET }\n",
    "variable \"environment\" {}
resource \"terraform_data\" \"a\" { triggers_replace = var.environment }
# file: terraform.tfvars\nenvironment = {\n  DB_PASSWORD = SECRET\n}\n",
    "variable \"k\" {}\nresource \"null_resource\" \"a\" { triggers = { api_token = var.k } }
# file: terraform.tfvars\nk = SECRET\n",
    "variable \"k\" {}\nresource \"random_pet\" \"a\" { prefix = \"PASSWORD=${var.k}\" }
# file: terraform.tfvars.json\n{\"k\": SECRET}\n",
    "resource \"aws_db_instance\" \"a\" {\n  engin = \"${1}\"\n  password = SECRET\n}\n",
    "resource \"azurerm_key_vault_secret\" \"a\" {\n  nam = \"${1}\"\n  value = SECRET\n}\n",
    "locals {\n  a = \"${nothing}\"\n  k = SECRET\n}
resource \"aws_db_instance\" \"a\" { password = local.k }
resource \"random_pet\" \"a\" { prefix = local.k }\n",
    "variable \"k\" {\n  sensitive = true\n  default = SECRET\n  typ = string\n}\n",
    "module \"a\" {\n  source = \"./m\"\n  k = SECRET\n  other = \"${1}\"\n}
# file: m/main.tf\nvariable \"k\" { sensitive = true }\n",
    "locals { c = yamldecode(file(\"c.yaml\")) }
resource \"aws_db_instance\" \"a\" { password = local.c.code }
resource \"random_pet\" \"a\" { prefix = local.c.code }
resource \"random_pet\" \"b\" { prefix = local.c.zone }
resource \"aws_ebs_volume\" \"a\" { size = local.c.code }
# file: c.yaml\nzone: EDITED\ncode: BARE\n",
    "locals { c = csvdecode(file(\"c.csv\"))[0] }
resource \"aws_db_instance\" \"a\" { password = local.c.code }
resource \"random_pet\" \"b\" { prefix = local.c.zone }
# file: c.csv\nzone,code\nEDITED,BARE\n",
    "locals { c = jsondecode(file(\"c.json\")) }
resource \"aws_db_instance\" \"a\" { password = local.c.code }
resource \"random_pet\" \"b\" { prefix = local.c.zone }
# file: c.json\n{\"zone\": \"EDITED\", \"code\": SECRET}\n",
];

/// `A` and `B` stand for two parts of the secret. All but the first few are mistakes.
const SPELLINGS: [&str; 22] = [
    "\"AB\"",
    "\"A B\"",
    "\"A\\\"B\"",
    "\"A$${B}\"",
    "<<EOT\nA\nB\nEOT\n",
    "“AB”",
    "'A B'",
    "`AB`",
    "AB",
    "A B",
    "A.B",
    "A*B",
    "A@B!",
    "\"A\"B\"",
    "\"A\", B\"",
    "\"A${B}\"",
    "\"A${B\"",
    "\"A%{B}\"",
    "\"A\\B\"",
    "\"AB",
    "AB\"",
    "\"A\nB\"",
];

fn files(place: &str, spelling: &str, random: &mut Rng) -> Vec<(String, String)> {
    let mut part = || format!("{TELL}{}{}", random.u16(100..), random.lowercase());
    let secret = spelling.replace('A', &part()).replace('B', &part());
    let text = place.replace("EDITED", &format!("z{}", random.u16(..)));
    let text = text.replace("SECRET", &secret).replace("BARE", &secret);
    let whole = format!("main.tf\n{text}");
    let files = whole.split("# file: ").filter_map(|file| file.split_once('\n'));
    files.map(|(name, text)| (name.to_owned(), text.to_owned())).collect()
}

fn editor_session(project: &Project, paths: &[String]) -> String {
    let mut messages = vec![
        json!({"id": 0, "method": "initialize", "params": {"capabilities": {}}}),
        json!({"method": "initialized"}),
    ];
    for path in paths.iter().filter(|path| path.ends_with(".tf") || path.ends_with(".tfvars")) {
        let uri = format!("file://{}", project.path(path).display());
        let text =
            String::from_utf8_lossy(&std::fs::read(project.path(path)).unwrap()).into_owned();
        let document = json!({"uri": uri, "languageId": "terraform", "version": 1, "text": text});
        messages
            .push(json!({"method": "textDocument/didOpen", "params": {"textDocument": document}}));
        // The answer to this waits for the file's diagnostics.
        let start = json!({"line": 0, "character": 0});
        let params = json!({
            "textDocument": {"uri": uri},
            "range": {"start": start, "end": start},
            "context": {"diagnostics": [], "only": ["quickfix"]},
        });
        messages.push(json!({"id": path, "method": "textDocument/codeAction", "params": params}));
    }
    messages.extend([json!({"id": 1, "method": "shutdown"}), json!({"method": "exit"})]);
    let input: String = messages.iter().map(|message| framed(&message.to_string())).collect();
    project.run_with_input("lsp", &input).stdout
}

#[track_caller]
fn assert_hidden(what: &str, output: &str, proof: &str) {
    let output = output.replace("\\u{0}", "").replace("\\u0000", "");
    assert!(output.contains(proof), "{what} lacks {proof}:\n{output}");
    // A temporary folder's name may hold anything but a digit after these letters.
    let is_leak = |text: &&str| {
        text.split(TELL).skip(1).any(|it| it.bytes().take_while(u8::is_ascii_digit).count() > 2)
    };
    let leaks: Vec<_> = output.lines().filter(is_leak).collect();
    assert!(leaks.is_empty(), "{what} shows:\n{}", leaks.join("\n"));
}

/// All the cases are modules of one repository, so that each output takes one run.
#[test]
fn no_output_shows_a_planted_secret() {
    let mut random = Rng::with_seed(7);
    let (mut before, mut after) = (Vec::new(), Vec::new());
    for (row, place) in PLACES.iter().enumerate() {
        for (column, spelling) in SPELLINGS.iter().enumerate() {
            let place = match random.usize(..8) {
                0 => place.replace("= SECRET", "SECRET"),
                1 => place.replace('\n', "\r\n").replace(".tfvars\r", ".tfvars"),
                _ => place.to_string(),
            };
            let in_folder =
                |(name, text): (String, _)| (format!("{row}-{column}/{}", name.trim()), text);
            before.extend(files(&place, SPELLINGS[0], &mut random).into_iter().map(in_folder));
            after.extend(files(&place, spelling, &mut random).into_iter().map(in_folder));
        }
    }
    let project = committed(&before.iter().map(|(a, b)| (&**a, &**b)).collect::<Vec<_>>());
    for (path, text) in &after {
        match path.ends_with(".tfvars") && random.usize(..10) == 0 {
            true => project
                .write(path, text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()),
            false => project.write(path, text),
        }
    }

    let plain = FORMATS.split(' ').map(|format| (format!("--format {format}"), "syntax-error"));
    let others = [
        ("--since HEAD", "edit-forces-replace"),
        ("--since HEAD --format json", "edit-forces-replace"),
        ("--diff --unsafe-fixes", "+number"),
    ];
    for (arguments, proof) in plain.chain(others.map(|(it, proof)| (it.to_owned(), proof))) {
        let run = project.run(&format!("check {arguments}"));
        assert!(run.status < 2, "{arguments}: {}", run.stderr);
        assert_hidden(&arguments, &(run.stdout + &run.stderr), proof);
    }
    for format in ["human", "markdown", "json"] {
        let run = project.run(&format!("diff HEAD --format {format}"));
        assert_eq!(run.status, 0, "{}", run.stderr);
        assert_hidden("diff", &(run.stdout + &run.stderr), "random_pet");
    }
    let paths: Vec<_> =
        after.into_iter().map(|(path, _)| path).filter(|_| random.usize(..8) == 0).collect();
    assert_hidden("the editor", &editor_session(&project, &paths), "syntax-error");
}

#[test]
fn a_data_file_shows_only_what_the_finding_is_about() {
    let project = Project::new(&[
        ("main.tf", "variable \"a\" { type = object({ size = number, other = string }) }\n"),
        ("terraform.tfvars", "# above\na = { size = \"large\", other = \"beside\" } # after\n"),
    ]);
    let shown = project.run("check -q").stdout;
    assert!(shown.contains(r#"a = { size = "large", other = "********" } # ********"#), "{shown}");
    assert!(!shown.contains("above"), "{shown}");
}

#[test]
fn what_only_equals_a_secret_is_not_masked() {
    let text = r#"locals { users = { guest = "a" } }
resource "aws_secretsmanager_secret_version" "a" {
  secret_id     = local.users["admin"]
  secret_string = jsonencode({ user = "admin", scope = "*" })
}
resource "aws_iam_policy" "a" {
  policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = "s3:GetObject", Resource = "bucket" }]
  })
}
"#;
    let shown = Project::new(&[("main.tf", text)]).run("check --format concise").stdout;
    assert!(shown.contains("no member \"admin\"") && shown.contains("or \"*\""), "{shown}");
}

#[test]
fn a_reference_that_lacks_a_name_is_not_taken_for_a_secret() {
    let text = "resource \"acme_version\" \"a\" {\n  secret = acme_secret[\"a\"].id\n}\n";
    let shown = Project::new(&[("main.tf", text)]).run("check --format concise").stdout;
    assert!(shown.contains("nothing called `acme_secret`"), "{shown}");
}

#[test]
fn a_secret_block_that_is_commented_out_is_masked_to_its_end() {
    let text = "# secrets = {\n#   db = \"hunter22\"\n# }\noutput \"shown\" { value = var.a }\n";
    let project = Project::new(&[("main.tf", text)]);
    let shown = project.run("check -q").stdout;
    assert!(shown.contains("output \"shown\""), "{shown}");
    project.write("main.tf", text.replace("\n# }", " }"));
    let shown = project.run("check -q").stdout;
    assert!(shown.contains("db = \"********\""), "{shown}");
}
