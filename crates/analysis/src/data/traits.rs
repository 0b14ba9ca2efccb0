//! Small facts about types and attributes, from `rules/data/traits.hcl`.

use std::sync::LazyLock;

use serde::Deserialize;

use super::{Table, table};

#[derive(Clone, Copy)]
pub enum Trait {
    /// The provider works the attribute out at plan time.
    Planned,
    /// Likewise, if the resource's arguments are known then.
    PlannedFromArguments,
    /// If the argument is left out, the cloud picks it during apply.
    Allotted,
    /// The attribute is never a number or JSON.
    Word,
    /// The attribute is a name where others have an ARN.
    BareName,
    /// The attribute is the content of a secret.
    StoredSecret,
    /// The attribute is an id inside an Azure subscription.
    InSubscription,
    /// Other resources are meant to be shared out among these.
    SpreadOver,
    /// The resource is only a file on this machine.
    LocalFile,
    /// Reading the data source runs a program.
    Acts,
    /// The argument is text for people, which they edit freely.
    Prose,
    /// The argument changes in the ordinary course of things: with a release, a renewal or an upgrade.
    Routine,
    /// The argument is there to have the resource made anew.
    Trigger,
    /// Without triggers, the resource has nothing that is edited once it exists.
    Inert,
    /// The argument is no part of the resource's id, although it cannot be changed.
    OutsideId,
    /// The provider drops a final dot from this domain name.
    DropsFinalDot,
}

#[derive(Deserialize)]
#[serde(bound = "'de: 'static")]
struct Row {
    types: Vec<&'static str>,
    attributes: Vec<&'static str>,
    except: Vec<&'static str>,
}

impl Trait {
    pub fn holds_for(self, type_name: &str, attribute: &str) -> bool {
        static TRAITS: LazyLock<Table<Row>> = table!("traits");
        let fits =
            |patterns: &[&str], name| patterns.iter().any(|it| fast_glob::glob_match(it, name));
        TRAITS.rows(self.label()).any(|row| {
            (row.attributes.is_empty() || fits(&row.attributes, attribute))
                && (row.types.is_empty() || fits(&row.types, type_name))
                && !fits(&row.except, type_name)
        })
    }

    fn label(self) -> &'static str {
        match self {
            Self::Planned => "planned",
            Self::PlannedFromArguments => "planned_from_arguments",
            Self::Allotted => "allotted",
            Self::Word => "word",
            Self::BareName => "bare_name",
            Self::StoredSecret => "stored_secret",
            Self::InSubscription => "in_subscription",
            Self::SpreadOver => "spread_over",
            Self::LocalFile => "local_file",
            Self::Acts => "acts",
            Self::Prose => "prose",
            Self::Routine => "routine",
            Self::Trigger => "trigger",
            Self::Inert => "inert",
            Self::OutsideId => "outside_id",
            Self::DropsFinalDot => "drops_final_dot",
        }
    }
}
