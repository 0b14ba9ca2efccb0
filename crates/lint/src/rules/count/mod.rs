//! Rules about `count` and `for_each`.

mod count_element;
mod count_list_shift;
mod count_shared_attachment;
mod count_wraparound;
mod index_empty;
mod one_owner;
mod picks;
mod sensitive_for_each;
mod unknown_expansion;

use crate::Rule;

pub(super) static RULES: &[&dyn Rule] = &[
    &count_element::CountElement,
    &count_wraparound::CountWraparound,
    &count_shared_attachment::CountSharedAttachment,
    &count_list_shift::CountListShift,
    &index_empty::IndexEmpty,
    &unknown_expansion::UnknownExpansion,
    &sensitive_for_each::SensitiveForEach,
];
