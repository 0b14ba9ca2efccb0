use std::cell::OnceCell;
use std::sync::LazyLock;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Deserialize;
use tfsight_analysis::data::{Table, table};
use tfsight_analysis::query::identity::{account, is_definite};
use tfsight_analysis::query::relations::target;
use tfsight_analysis::query::sketch::sketch;
use tfsight_analysis::{
    Address, Argument, Declaration, Fingerprint, Instance, Marks, Module, Plan, References, Value,
};
use tfsight_syntax::Span;

use super::{cloud_of, is_in_cloud, members};
use crate::rule::meta;
use crate::{Context, Reporter, Rule};

static PREREQUISITES: LazyLock<Table<Prerequisite>> = table!("prerequisites");

#[derive(Deserialize)]
struct Prerequisite {
    link: &'static str,
    after: &'static str,
    by: &'static str,
    for_caller: Option<&'static str>,
    because: &'static str,
}

pub struct MissingDependency;

macro_rules! network {
    ($group:literal) => {
        concat!(
            r#"
resource "azurerm_resource_group" "main" {
  name     = "shop"
  location = "westeurope"
}

resource "azurerm_virtual_network" "main" {
  name                = "shop"
  resource_group_name = "#,
            $group,
            "\n  location            = \"westeurope\"\n  address_space       = [\"10.0.0.0/16\"]\n}\n"
        )
    };
}

impl Rule for MissingDependency {
    meta! {
        "cloud-missing-dependency", Cloud, Warning;
        summary: "A resource needs another one of its module, and does not wait for it.",
        explanation: "
Terraform orders resources by their references. When a resource repeats the name of one that the
same module creates, both start at once, and the first apply in a new environment can fail because
the parent is not there yet. Refer to the parent's attribute. The same goes for a Google service
account whose address is written out in a grant.

Some resources need a sibling that they never name, as a key vault's secret needs the grant that
lets Terraform write it. Those take `depends_on`.

Nothing is said if the resource waits for the parent in another way.",
        fails: network!("\"shop\""),
        passes: network!("azurerm_resource_group.main.name"),
    }

    fn check_plan<'a>(&self, plan: &Plan<'a>, cx: &Context<'a>, out: &mut Reporter<'_>) {
        let mut order = Order { cx, graphs: FxHashMap::default(), reported: FxHashSet::default() };
        // By the kind as a child's argument would name it. Few kinds are ever asked for.
        let mut kinds = FxHashMap::<_, (Vec<_>, OnceCell<_>)>::default();
        for (_, name, instances) in plan.types().filter(|(.., all)| is_candidate(all[0])) {
            kinds.entry(last_word(name)).or_default().0.push(instances);
        }
        for child in plan.new_instances().filter(|it| is_candidate(it)) {
            let is_link =
                |it: &&Argument| it.schema.is_some_and(|it| it.required) && it.name != "name";
            for argument in child.body.arguments.iter().filter(is_link) {
                let kind = stem(argument.name);
                let Some((types, parents)) =
                    kinds.get(last_word(kind)).filter(|_| is_plain(argument))
                else {
                    continue;
                };
                let parents = parents.get_or_init(|| by_name(types.concat(), last_word(kind)));
                let key = (child.scope.fingerprint, argument.value.fingerprint());
                let mut candidates = parents.get(&key).into_iter().flatten();
                if let Some((parent, name)) =
                    candidates.find(|(it, _)| may_be_parent(it, child, kind))
                    && order.is_open(child, parent)
                {
                    report_name(argument, parent, name.name, name, out);
                }
            }
        }
        check_accounts(plan, &mut order, out);
        check_prerequisites(plan, &mut order, out);
    }
}

fn is_candidate(instance: &Instance<'_>) -> bool {
    instance.is_managed() && is_in_cloud(instance)
}

type Named<'a> = (&'a Instance<'a>, &'a Argument<'a>);

/// By their scopes and their names.
fn by_name<'a>(
    parents: Vec<&'a Instance<'a>>,
    kind: &str,
) -> FxHashMap<(Fingerprint, Fingerprint), Vec<Named<'a>>> {
    let mut named = FxHashMap::<_, Vec<_>>::default();
    for parent in parents {
        let after_kind = || parent.body.arguments.iter().find(|it| stem(it.name) == kind);
        if let Some(name) =
            parent.body.argument("name").or_else(after_kind).filter(|it| is_plain(it))
        {
            let key = (parent.scope.fingerprint, name.value.fingerprint());
            named.entry(key).or_default().push((parent, name));
        }
    }
    named
}

fn report_name(
    argument: &Argument<'_>,
    parent: &Instance<'_>,
    attribute: &str,
    name: &Argument<'_>,
    out: &mut Reporter<'_>,
) {
    let address = parent.declaration.address();
    let message = format!(
        "this names {address} without referring to it, so a first apply may run this before it exists"
    );
    (out.report(argument.span, message).for_first_apply())
        .help(format!("Use the `{attribute}` attribute of {address}."))
        .related(name.span, "this creates it");
}

/// Google refuses a grant to a service account that is not there yet.
fn check_accounts<'a>(plan: &Plan<'a>, order: &mut Order<'_, 'a>, out: &mut Reporter<'_>) {
    let mut accounts = FxHashMap::default();
    for account in plan.resources("google_service_account") {
        let Some(name) = account.body.argument("account_id") else { continue };
        let text = sketch(name.value);
        if text.contains(|it: char| it.is_ascii_alphanumeric()) {
            accounts.insert((account.scope.fingerprint, text), (account, name));
        }
    }
    let grants = plan.new_instances().take_while(|_| !accounts.is_empty());
    for grant in grants.filter(|it| it.is_managed() && it.type_name().contains("_iam_")) {
        let Some(list) = grant.body.argument("member").or(grant.body.argument("members")) else {
            continue;
        };
        for member in members(list.value).filter(|it| !it.has(Marks::RESOURCE | Marks::LOOKUP)) {
            let text = sketch(member);
            let address = text.strip_prefix("serviceAccount:").and_then(|it| it.split_once('@'));
            let Some((name, domain)) = address else { continue };
            if let Some((account, name)) = accounts.get(&(grant.scope.fingerprint, name.into()))
                && (account.get("project").map(sketch))
                    .is_none_or(|project| domain == format!("{project}.iam.gserviceaccount.com"))
                && exists_with(account, grant)
                && order.is_open(grant, account)
                && order.is_first_report(grant, account)
            {
                report_name(list, account, "member", name, out);
            }
        }
    }
}

/// Two resources name the same third, and the cloud needs one of them done before the other.
fn check_prerequisites<'a>(plan: &Plan<'a>, order: &mut Order<'_, 'a>, out: &mut Reporter<'_>) {
    let named = |instance: &'a Instance<'a>, path: &str| {
        target(instance.body.first_at(path)?.value, None).filter(|it| it.is_managed())
    };
    for child in plan.new_instances().filter(|it| it.is_managed()) {
        let mut firsts = Vec::new();
        for row in PREREQUISITES.rows(child.type_name()) {
            let Some(shared) = named(child, row.link) else { continue };
            let is_first = |it: &&'a Instance<'a>| {
                it.scope.fingerprint == child.scope.fingerprint
                    && named(it, row.by).is_some_and(|it| it.fingerprint == shared.fingerprint)
                    && exists_with(it, child)
                    && row.for_caller.is_none_or(|name| it.get(name).is_some_and(is_caller))
            };
            firsts.extend(plan.resources(row.after).filter(is_first).map(|it| (it, row)));
        }
        // Whoever waits for one of several has seen to the order.
        if let Some((first, row)) = firsts.first()
            && firsts.iter().all(|(it, _)| order.is_open(child, it))
            && order.is_first_report(child, first)
        {
            let address = first.declaration.address();
            let message = format!(
                "this does not wait for {address}, so a first apply may fail: {}",
                row.because
            );
            (out.report(child.body.header, message).for_first_apply())
                .help(format!("Add `depends_on = [{address}]`."))
                .related(first.body.header, "this must come first");
        }
    }
}

/// The identity that Terraform itself runs as.
fn is_caller(principal: Value<'_>) -> bool {
    target(principal, None).is_some_and(|it| it.type_name().ends_with("_client_config"))
}

fn exists_with(parent: &Instance<'_>, child: &Instance<'_>) -> bool {
    parent.presence().is_certain() || parent.presence().condition == child.presence().condition
}

/// What waits for what, within each module.
struct Order<'c, 'a> {
    cx: &'c Context<'a>,
    graphs: FxHashMap<usize, References<'a>>,
    reported: FxHashSet<(Span, &'a str)>,
}

impl<'a> Order<'_, 'a> {
    /// Nothing says which of two resources of one module comes first.
    fn is_open(&mut self, child: &Instance<'a>, parent: &Instance<'a>) -> bool {
        let module = child.scope.module;
        let graph = match std::ptr::eq(module, self.cx.module) {
            true => self.cx.references,
            false => self.graphs.entry(module.identity()).or_insert_with(|| References::of(module)),
        };
        let [own, other] = [child.declaration, parent.declaration];
        !waits_for(module, graph, own, other)
            && !waits_for(module, graph, other, own)
            && !is_imported(module, other)
    }

    /// A vault with twenty secrets has one fault.
    fn is_first_report(&mut self, child: &Instance<'a>, first: &Instance<'a>) -> bool {
        self.reported.insert((first.body.header, child.type_name()))
    }
}

fn last_word(name: &str) -> &str {
    name.rsplit('_').next().unwrap_or(name)
}

/// `bucket` for `bucket` and `bucket_name`.
fn stem(argument: &str) -> &str {
    argument.strip_suffix("_name").or(argument.strip_suffix("_id")).unwrap_or(argument)
}

fn is_plain(argument: &Argument<'_>) -> bool {
    let value = argument.value;
    value.outer_type() == tfsight_analysis::Type::String
        && !value.has(Marks::RESOURCE | Marks::LOOKUP)
        && is_definite(value)
}

fn may_be_parent<'a>(parent: &Instance<'a>, child: &Instance<'a>, kind: &str) -> bool {
    let [own, other] = [child, parent].map(|it| it.type_name().split('_').nth(1));
    let is_of_kind = parent.type_name().strip_suffix(kind).is_some_and(|rest| rest.ends_with('_'));
    let differs = |name| {
        parent.get(name).zip(child.get(name)).is_some_and(|(a, b)| a.equals(b) == Some(false))
    };
    is_of_kind
        && parent.type_name() != child.type_name()
        && cloud_of(parent) == cloud_of(child)
        && (kind.contains('_') || own == other)
        && exists_with(parent, child)
        && account(parent) == account(child)
        && !["project", "resource_group_name"].into_iter().any(differs)
}

fn waits_for<'a>(
    module: &'a Module,
    graph: &References<'a>,
    from: &'a Declaration,
    target: &Declaration,
) -> bool {
    let (mut pending, mut seen) = (vec![from], FxHashSet::default());
    while let Some(declaration) = pending.pop() {
        if declaration.index == target.index {
            return true;
        }
        let next = graph.held_by(declaration).iter().filter_map(|reference| reference.declaration);
        let quoted = declaration
            .depends_on()
            .iter()
            .filter_map(|it| module.find(Address::at_start_of(it.as_str()?)?));
        pending.extend(next.chain(quoted).filter(|it| seen.insert(it.index)));
    }
    false
}

/// What is imported is there already.
fn is_imported(module: &Module, resource: &Declaration) -> bool {
    let mut targets = module.blocks_of("import").filter_map(|block| block.expr("to")?.as_path());
    targets.any(|(root, steps)| {
        root == resource.type_name
            && steps.first().and_then(|it| it.as_attribute()) == Some(&*resource.name)
    })
}
