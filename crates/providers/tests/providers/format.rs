use std::sync::Arc;

use tfsight_providers::*;

const VERSION_1: &[u8] = include_bytes!("../../../../testdata/providers/format-1.pack");

/// Uses every part of the format.
fn facts() -> Facts {
    let validation = Validation {
        enumeration: Some(Enumeration {
            values: vec!["Große".into(), "".into()],
            ignore_case: true,
        }),
        range: Some(Range { min: Some(-0.5), max: None }),
        length: Some(Range { min: Some(1.0), max: Some(64.0) }),
        json: true,
        conflicts_with: vec!["a".into()],
        exactly_one_of: vec!["b".into()],
        at_least_one_of: vec!["c".into()],
        required_with: vec!["d.e".into()],
    };
    let size = Attribute {
        name: "size".into(),
        ty: Type::Map(
            Type::Tuple([Type::Any, Type::Number, Type::List(Type::Bool.into())].into()).into(),
        ),
        required: true,
        sensitive: true,
        deprecated: true,
        replacement: Replacement::Sometimes,
        default: Some("3".into()),
        validation: Some(validation.clone().into()),
        ..Attribute::default()
    };
    let inner = Arc::new(Block { attributes: vec![size], blocks: Vec::new(), deprecated: true });
    let (on_add, on_remove) = (Replacement::Always, Replacement::Never);
    let rule = Attribute {
        name: "rule".into(),
        ty: Type::Set(Type::Object([("size".into(), Type::String)].into()).into()),
        optional: true,
        computed: true,
        write_only: true,
        members: Some(Members {
            style: MemberStyle::AsBlocks,
            nesting: Nesting::Set,
            on_add,
            on_remove,
            block: inner.clone(),
        }),
        ..Attribute::default()
    };
    let disk = NestedBlock {
        name: "disk".into(),
        nesting: Nesting::Map,
        min_items: 1,
        max_items: 300,
        on_add,
        on_remove,
        validation: Some(validation.into()),
        block: inner.clone(),
    };
    let outer = Arc::new(Block { attributes: vec![rule], blocks: vec![disk], deprecated: false });
    Facts {
        source: "tf.example.com:8443/acme/box".into(),
        version: "1.2.3-beta".parse().unwrap(),
        schemas: [
            ((Kind::Resource, "box_a".into()), outer),
            ((Kind::List, "box_b".into()), inner.clone()),
        ]
        .into(),
        provider: inner,
        functions: vec![Function {
            name: "join".into(),
            parameters: vec![Type::String],
            variadic: Some(Type::Any),
            returns: Type::Bool,
        }],
    }
}

fn assert_holds_the_facts(pack: &Pack) {
    let facts = facts();
    assert_eq!((pack.source(), pack.version()), (facts.source.as_str(), &facts.version));
    assert_eq!(pack.provider_schema(), Some(&*facts.provider));
    assert_eq!(pack.functions(), facts.functions);
    for ((kind, name), schema) in &facts.schemas {
        assert_eq!(pack.schema(*kind, name), Some(&**schema));
        assert_eq!(pack.type_names(*kind).collect::<Vec<_>>(), [name]);
    }
    assert_eq!(pack.schema(Kind::Data, "box_a"), None);
}

#[test]
fn facts_survive_storage_and_are_found_by_file_name() {
    let (folder, facts) = (tempfile::tempdir().unwrap(), facts());
    std::fs::write(
        folder.path().join(Pack::file_name(&facts.source, &facts.version)),
        facts.encode(),
    )
    .unwrap();
    let registry = Registry::with_folders(&[folder.path()]);
    assert_holds_the_facts(
        registry.select(&facts.source, None, &Constraints::default()).nearest.unwrap(),
    );
}

#[test]
fn version_1_still_opens() {
    assert_holds_the_facts(&Pack::from_bytes(VERSION_1.to_vec()).unwrap());
}

#[test]
fn damage_is_noticed() {
    for index in 12..VERSION_1.len() {
        assert!(
            matches!(Pack::from_bytes(VERSION_1[..index].to_vec()), Err(PackError::Damaged)),
            "cut at {index}"
        );
        let mut bytes = VERSION_1.to_vec();
        bytes[index] ^= 0x55;
        assert!(matches!(Pack::from_bytes(bytes), Err(PackError::Damaged)), "changed at {index}");
    }
}

#[test]
fn other_files_are_named_for_what_they_are() {
    let mut newer = VERSION_1.to_vec();
    newer[8] = 200;
    assert!(matches!(Pack::from_bytes(newer), Err(PackError::TooNew(200))));
    assert!(matches!(
        Pack::from_bytes(b"version https://git-lfs".to_vec()),
        Err(PackError::NotAPack)
    ));
}

#[test]
fn nonsense_with_a_right_checksum_is_read_without_a_panic() {
    let (mut rng, mut opened) = (fastrand::Rng::with_seed(1), 0);
    for _ in 0..std::env::var("TFSIGHT_FUZZ_ROUNDS").map_or(5_000, |text| text.parse().unwrap()) {
        let mut bytes = VERSION_1.to_vec();
        for _ in 0..rng.u8(1..4) {
            let index = rng.usize(16..bytes.len());
            bytes[index] = if rng.bool() { rng.u8(..8) } else { rng.u8(..) };
        }
        let checksum = crc32fast::hash(&bytes[16..]);
        bytes[12..16].copy_from_slice(&checksum.to_le_bytes());
        let Ok(pack) = Pack::from_bytes(bytes) else { continue };
        _ = (pack.provider_schema(), pack.functions());
        for kind in Kind::ALL {
            opened += pack.type_names(kind).filter_map(|name| pack.schema(kind, name)).count();
        }
    }
    assert!(opened > 0);
}
