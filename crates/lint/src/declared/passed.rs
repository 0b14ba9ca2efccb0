//! Most instances give a check what another has given it: a module's other deployments and calls
//! mostly differ in names and tags. Such a check is evaluated once.

use std::ptr;

use rustc_hash::FxHashSet;
use tfsight_analysis::{Body, Fingerprint, Value};
use tfsight_syntax::NameFilter;

use super::check::Check;
use super::subject::Subject;

/// What the checks have made of one module so far.
#[derive(Default)]
pub struct Passed {
    /// What each has been given, and found no fault with.
    pub inputs: FxHashSet<Fingerprint>,
    /// What those read that did find a fault, which any instance may repeat.
    pub suspect: NameFilter,
}

/// The check and all that it can read, for one that reads only the subject's own arguments.
pub fn inputs(check: &Check, subject: &Subject<'_>) -> Fingerprint {
    let Subject { name, body, value, key, .. } = *subject;
    let schemas = [body.schema.nearest, body.schema.oldest].map(|it| it.map(ptr::from_ref));
    let is_read = |name: &str| check.mentioned.iter().any(|it| it == name);
    let own = [value, key].map(|it| it.zip(it.map(Value::marks)));
    Fingerprint::of((ptr::from_ref(check), name, schemas, own, content(body, &is_read)))
}

fn content(body: &Body<'_>, is_read: &dyn Fn(&str) -> bool) -> Option<Fingerprint> {
    let arguments = body.arguments.iter().filter(|it| is_read(it.name));
    let arguments = arguments.map(|it| Fingerprint::of((it.name, it.value, it.value.marks())));
    let blocks = body.blocks.iter().filter(|it| is_read(it.name)).map(|block| {
        let [own, outer] = [block, body].map(|it| it.presence);
        let presence = (own.condition == outer.condition, own.is_repeated == outer.is_repeated);
        Fingerprint::of((block.name, presence, content(block, &|_| true)))
    });
    arguments.chain(blocks).reduce(|earlier, next| Fingerprint::of((earlier, next)))
}
