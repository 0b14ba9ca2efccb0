//! Which files count, and which win.

use crate::{addresses, values};

#[test]
fn a_tofu_file_hides_its_twin() {
    assert_eq!(values("locals {\n v = 1\n}\n# file: main.tofu\nlocals {\n v = 2\n}\n"), ["2"]);
    let json = "# file: a.tf.json\n{\"locals\": {\"v\": 1}}\n# file: a.tofu.json\n{\"locals\": {\"v\": \"${1 + 1}\"}}\n";
    assert_eq!(values(json), ["2"]);
}

#[test]
fn overrides_merge_by_argument_in_name_order() {
    let example = "variable \"a\" {\n type = number\n default = \"1\"\n}\nlocals {\n b = 1\n c = 1\n v = [var.a, local.b, local.c]\n}\n\
                   # file: a_override.tf\nvariable \"a\" {\n default = \"2\"\n}\nlocals {\n b = 2\n}\n\
                   # file: override.tf\nlocals {\n b = 3\n}\n";
    assert_eq!(values(example), ["[(unknown), 3, 1]", "[2, 3, 1]"]);
}

#[test]
fn an_override_replaces_nested_blocks_and_can_add_a_count() {
    let example = "resource \"a_b\" \"c\" {\n rule {\n n = 1\n }\n rule {\n n = 2\n }\n}\n\
                   # file: override.tf\nresource \"a_b\" \"c\" {\n count = 1\n rule {\n n = 3\n }\n}\n";
    assert_eq!(addresses(example), ["a_b.c[0]"]);
    let rules = crate::with_plans(example, |plans| {
        format!(
            "{:?}",
            Vec::from_iter(plans[0].instances[0].body.blocks.iter().map(|rule| rule.get("n")))
        )
    });
    assert_eq!(rules, "[Some(3)]");
}

#[test]
fn later_tfvars_win_and_only_automatic_ones_count() {
    let example = "variable \"a\" {}\nvariable \"b\" {}\nvariable \"c\" {}\nlocals {\n v = [var.a, var.b, var.c]\n}\n\
                   # file: terraform.tfvars\na = 1\nb = 1\n# file: a.auto.tfvars.json\n{\"b\": 2}\n# file: prod.tfvars\na = 3\nc = 3\n";
    assert_eq!(values(example), ["[1, 2, (unknown)]"]);
}

#[test]
fn templates_and_files_are_read_from_the_module_that_names_them() {
    let example = "module \"m\" {\n source = \"./m\"\n}\nlocals {\n v = module.m.text\n}\n\
                   # file: m/main.tf\noutput \"text\" {\n value = templatefile(\"${path.module}/a.tftpl\", { n = trimspace(file(\"${path.module}/n.txt\")) })\n}\n\
                   # file: m/a.tftpl\n%{ for i in [1, 2] }${n}${i}%{ endfor }\n# file: m/n.txt\nx\n";
    assert_eq!(values(example), [r#""x1x2\n""#]);
}
