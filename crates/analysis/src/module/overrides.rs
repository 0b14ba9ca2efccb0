//! Merges override files into the blocks that they name.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use tfsight_syntax::{Attribute, Block, Expr, File};

pub(super) fn merge(primary: &[Arc<File>], overriding: &[Arc<File>]) -> Vec<Arc<Block>> {
    let [bases, patches] = [primary, overriding].map(|it| it.iter().flat_map(|file| &file.blocks));
    let mut blocks: Vec<_> = bases.clone().cloned().collect();
    if overriding.is_empty() {
        return blocks;
    }
    let first_patch = blocks.len();
    let mut positions = FxHashMap::default();
    for (position, base) in bases.enumerate() {
        positions.entry(identity(base)).or_insert(position);
    }
    for patch in patches {
        // These may be spread over many blocks, and are overridden one name at a time.
        if patch.kind.text == "terraform" {
            for base in blocks.iter_mut().filter(|base| base.kind.text == patch.kind.text) {
                remove_overridden(Arc::make_mut(base), patch);
            }
        }
        let position = *positions.entry(identity(patch)).or_insert(blocks.len());
        match blocks.get_mut(position).filter(|_| !patch.labels.is_empty()) {
            Some(base) => apply(Arc::make_mut(base), patch),
            None => blocks.push(patch.clone()),
        }
    }
    remove_overridden_locals(&mut blocks, first_patch);
    blocks
}

/// What blocks for the same object have in common.
fn identity(block: &Block) -> (&str, Vec<&str>, Option<&str>) {
    let alias = block.expr("alias").filter(|_| block.kind.text == "provider");
    (&block.kind, block.labels.iter().map(|label| &**label).collect(), alias.and_then(Expr::as_str))
}

fn remove_overridden_locals(blocks: &mut [Arc<Block>], first_patch: usize) {
    let mut overridden = FxHashSet::default();
    let locals = blocks.iter_mut().enumerate().filter(|(_, block)| block.kind.text == "locals");
    for (position, block) in locals.rev() {
        let is_kept = |local: &&Attribute| !overridden.contains(&local.name.text);
        if !block.attributes.iter().all(|local| is_kept(&local)) {
            let kept = block.attributes.iter().filter(is_kept).cloned().collect();
            Arc::make_mut(block).attributes = kept;
        }
        if position >= first_patch {
            overridden.extend(block.attributes.iter().map(|local| local.name.text.clone()));
        }
    }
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
