//! Merges override files into the blocks that they name.

use std::sync::Arc;

use tfsight_syntax::{Attribute, Block, Expr, File};

pub(super) fn merge(primary: &[Arc<File>], overriding: &[Arc<File>]) -> Vec<Arc<Block>> {
    let mut blocks: Vec<_> = primary.iter().flat_map(|file| file.blocks.iter().cloned()).collect();
    for patch in overriding.iter().flat_map(|file| &file.blocks) {
        match &*patch.kind {
            // These may be spread over many blocks, and are overridden one name at a time.
            "locals" | "terraform" => {
                for base in blocks.iter_mut().filter(|base| base.kind.text == patch.kind.text) {
                    remove_overridden(Arc::make_mut(base), patch);
                }
                blocks.push(patch.clone());
            }
            _ => match blocks.iter_mut().find(|base| is_same_object(base, patch)) {
                Some(base) => apply(Arc::make_mut(base), patch),
                None => blocks.push(patch.clone()),
            },
        }
    }
    blocks
}

fn is_same_object(base: &Block, patch: &Block) -> bool {
    let alias = |block| Block::expr(block, "alias").and_then(Expr::as_str);
    base.kind.text == patch.kind.text
        && !patch.labels.is_empty()
        && base
            .labels
            .iter()
            .map(|label| &label.text)
            .eq(patch.labels.iter().map(|label| &label.text))
        && (base.kind.text != "provider" || alias(base) == alias(patch))
}

fn apply(base: &mut Block, patch: &Block) {
    remove_overridden(base, patch);
    base.attributes = base.attributes.iter().chain(&patch.attributes).cloned().collect();
    base.is_json |= patch.is_json;
    let mut blocks = std::mem::take(&mut base.blocks).into_vec();
    for nested in &patch.blocks {
        match blocks
            .iter_mut()
            .find(|block| merges_by_argument(block) && block.kind.text == nested.kind.text)
        {
            Some(block) => apply(block, nested),
            None => blocks.push(nested.clone()),
        }
    }
    base.blocks = blocks.into();
}

fn remove_overridden(base: &mut Block, patch: &Block) {
    let is_patched = |name: &str| {
        patch.attribute(name).is_some() || patch.blocks.iter().any(|block| slot(block) == name)
    };
    let is_kept = |attribute: &&Attribute| !is_patched(&attribute.name);
    base.attributes = base.attributes.iter().filter(is_kept).cloned().collect();
    let mut blocks = std::mem::take(&mut base.blocks).into_vec();
    blocks.retain(|block| merges_by_argument(block) || !is_patched(slot(block)));
    for block in blocks.iter_mut().filter(|block| merges_by_argument(block)) {
        let kind = block.kind.text.clone();
        patch.blocks_of(&kind).for_each(|nested| remove_overridden(block, nested));
    }
    base.blocks = blocks.into();
}

/// Nested blocks in the same slot replace one another.
fn slot(block: &Block) -> &str {
    match &*block.kind {
        "dynamic" => block.label(0).unwrap_or_default(),
        "cloud" => "backend",
        kind => kind,
    }
}

fn merges_by_argument(block: &Block) -> bool {
    matches!(&*block.kind, "lifecycle" | "required_providers")
}
