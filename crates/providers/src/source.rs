//! Provider source addresses.

use smol_str::{SmolStr, StrExt, format_smolstr};

/// The source of `terraform_data` and `terraform_remote_state`.
pub const BUILT_IN: &str = "terraform.io/builtin/terraform";

const PUBLIC_REGISTRIES: [&str; 2] = ["registry.terraform.io/", "registry.opentofu.org/"];

/// The spelling that packs use: lower case, `namespace/name` for the public registries, and the host kept otherwise.
/// A bare name gets the source that Terraform implies for it.
pub fn normalize_source(source: &str) -> SmolStr {
    let lower = source.to_lowercase_smolstr();
    let short =
        PUBLIC_REGISTRIES.iter().find_map(|host| lower.strip_prefix(host)).unwrap_or(&lower);
    match short.split_once('/') {
        None if short == "terraform" => SmolStr::new_static(BUILT_IN),
        None => format_smolstr!("hashicorp/{short}"),
        // OpenTofu builds HashiCorp's providers under its own name too, and `-` is Terraform 0.12's namespace.
        Some(("opentofu" | "-", name)) => format_smolstr!("hashicorp/{name}"),
        Some(_) => short.into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_one_provider_agree() {
        for source in [
            "aws",
            "HashiCorp/AWS",
            "registry.terraform.io/hashicorp/aws",
            "registry.opentofu.org/opentofu/aws",
        ] {
            assert_eq!(normalize_source(source), "hashicorp/aws");
        }
        assert_eq!(normalize_source("example.com/hashicorp/aws"), "example.com/hashicorp/aws");
        assert_eq!(normalize_source("terraform"), BUILT_IN);
    }
}
