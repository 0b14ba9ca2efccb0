//! What one deployment or instance has passed is not judged again, and that must hide no fault.

use crate::project::{Project, text};

const STAGES: [&str; 4] = ["dev", "prod", "staging", "test"];

/// A rule, a resource that takes `var.given`, and a value that passes beside one that does not.
const CASES: [(&str, &str, [&str; 2]); 8] = [
    (
        "invalid-value",
        "resource \"aws_vpc\" \"a\" {;cidr_block = \"10.0.0.0/16\";instance_tenancy = var.given;}",
        ["default", "defualt"],
    ),
    ("cloud-limit", "resource \"aws_ecr_repository\" \"a\" {;name = var.given;}", ["app", "A b"]),
    (
        "cloud-format",
        "resource \"aws_s3_bucket\" \"a\" {;tags = { team = var.given };}",
        ["shop", "(shop)"],
    ),
    (
        "cloud-format",
        "resource \"aws_security_group\" \"a\" {;ingress {;from_port = 80;to_port = var.given;protocol = \"tcp\";};}",
        ["80", "8"],
    ),
    (
        "cloud-value",
        "resource \"aws_s3_bucket\" \"a\" {;count = 3;bucket = [\"aaa\", \"bbb\", var.given][count.index];}",
        ["ccc", "c c"],
    ),
    (
        "cloud-combination",
        "resource \"aws_route53_record\" \"a\" {;zone_id = \"Z\";name = \"a\";ttl = 1;records = [\"a.example\"];type = var.given;}",
        ["CNAME", "A"],
    ),
    (
        "cloud-iam-policy",
        "data \"aws_iam_policy_document\" \"a\" {;statement {;sid = var.given;actions = [\"s3:*\"];resources = [\"*\"];};}
         resource \"aws_iam_policy\" \"a\" {;policy = data.aws_iam_policy_document.a.json;}",
        ["Read", "Read all"],
    ),
    (
        "cloud-iam-policy",
        "data \"aws_iam_policy_document\" \"a\" {;statement {;sid = var.given;actions = [\"s3:*\"];resources = [\"*\"];};}
         data \"aws_iam_policy_document\" \"b\" {;source_policy_documents = [data.aws_iam_policy_document.a.json];}
         resource \"aws_iam_policy\" \"a\" {;policy = data.aws_iam_policy_document.b.json;}",
        ["Read", "Read all"],
    ),
];

#[test]
fn a_finding_names_just_the_deployments_that_have_the_fault() {
    for (rule, resource, [right, wrong]) in CASES {
        let main = format!("variable \"given\" {{}}\n{}\n", resource.replace(';', "\n"));
        let project = Project::repository(&[("main.tf", &main)]);
        for faulty in [&["test"][..], &["prod", "staging"], &["dev", "test"]] {
            for stage in STAGES {
                let given = if faulty.contains(&stage) { wrong } else { right };
                project.write(format!("envs/{stage}.tfvars"), format!("given = \"{given}\"\n"));
            }
            let findings = project.check(&format!("--select {rule}")).findings();
            let names = findings.iter().flat_map(|it| it["deployments"].as_array().unwrap());
            let mut stages: Vec<_> = names.filter_map(|it| text(it).rsplit(':').next()).collect();
            stages.sort_unstable();
            assert_eq!(stages, faulty, "{resource}");
        }
    }
}
