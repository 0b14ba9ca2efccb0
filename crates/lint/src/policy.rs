//! A policy's statements, from JSON or from `aws_iam_policy_document`, with the place of each part.

use tfsight_analysis::{Body, Instance, Marks, Op, Presence, Value, ValueBuilder};
use tfsight_json::Reading;
use tfsight_json::content::looks_like_json;
use tfsight_syntax::Span;

/// Documents that take in other documents are followed this far.
const MAX_DEPTH: usize = 4;

pub struct Statement<'a> {
    /// Its block's header, or its opening.
    pub span: Span,
    /// Of its block. None in JSON, whose elements `json-shape` checks.
    pub presence: Option<Presence>,
    pub sid: Option<Value<'a>>,
    pub effect: Option<Value<'a>>,
    pub actions: List<'a>,
    pub not_actions: List<'a>,
    pub resources: List<'a>,
    pub not_resources: List<'a>,
    pub principals: Vec<Principals<'a>>,
    /// It may have further principals.
    pub has_doubtful_principals: bool,
    /// Each condition's operator, and where it is written.
    pub operators: Vec<(Value<'a>, Span)>,
    pub condition_keys: List<'a>,
}

#[derive(Default)]
pub struct List<'a> {
    pub items: Vec<Value<'a>>,
    /// It may have further items.
    pub is_open: bool,
    /// Of what decided its length.
    pub marks: Marks,
}

pub struct Principals<'a> {
    /// `*` for everyone.
    pub kind: Value<'a>,
    pub span: Span,
    pub identifiers: List<'a>,
    pub is_negated: bool,
}

/// How a policy is written.
pub enum Form<'a> {
    /// An `aws_iam_policy_document`.
    Document(&'a Instance<'a>),
    /// Its `Statement` element, which is one statement or a list of them.
    Json(Option<Value<'a>>),
}

impl<'a> Form<'a> {
    pub fn of(policy: Value<'a>, make: ValueBuilder<'a>) -> Option<Self> {
        match source_of(policy) {
            Some(source) => (!source.is_managed()
                && source.type_name() == "aws_iam_policy_document")
                .then_some(Self::Document(source)),
            None => Some(Self::Json(document(policy, make)?.get("Statement"))),
        }
    }
}

/// The data source or resource that renders a policy, unless it is written as text.
pub fn source_of<'a>(policy: Value<'a>) -> Option<&'a Instance<'a>> {
    policy.referents().find(|(_, it)| matches!(*it, "json" | "minified_json")).map(|it| it.0)
}

impl Statement<'_> {
    pub fn is_allow(&self) -> bool {
        self.effect.and_then(Value::as_str) == Some("Allow")
    }
}

impl<'a> List<'a> {
    fn of(value: Option<Value<'a>>, make: ValueBuilder<'a>) -> Self {
        let Some(value) = value else { return Self::default() };
        let marks = value.own_marks();
        let marked = |item: &Value<'a>| match marks.is_empty() {
            true => *item,
            false => make.at(item.span()).pass(*item, marks),
        };
        match value.as_sequence() {
            Some(items) => {
                Self { items: items.iter().map(marked).collect(), is_open: false, marks }
            }
            None if value.is_null() => Self { marks, ..Self::default() },
            None if value.outer_type().is_primitive() => {
                Self { items: vec![value], is_open: false, marks }
            }
            // A set with an unknown member has lost its size, but not its members.
            None => match value.result_of(Op::ToSet) {
                Some([source]) if source.as_sequence().is_some() => Self::of(Some(*source), make),
                _ => Self { items: Vec::new(), is_open: true, marks },
            },
        }
    }

    pub fn is_empty(&self) -> bool {
        self.items.is_empty() && !self.is_open
    }
}

/// What JSON text holds, with its interpolations as they are.
pub fn document<'a>(text: Value<'a>, make: ValueBuilder<'a>) -> Option<Value<'a>> {
    if let Some(&[encoded]) = text.written().result_of(Op::JsonEncode) {
        return Some(encoded);
    }
    match looks_like_json(text, make).then(|| Reading::of(text, make))? {
        Reading { roots: &[root], varies: false, .. } => Some(root),
        _ => None,
    }
}

/// Those that are sure to be in the policy, or whose block may be.
pub fn statements<'a>(policy: Value<'a>, make: ValueBuilder<'a>) -> Vec<Statement<'a>> {
    nested(policy, MAX_DEPTH, make)
}

fn nested<'a>(policy: Value<'a>, depth: usize, make: ValueBuilder<'a>) -> Vec<Statement<'a>> {
    match Form::of(policy, make) {
        Some(Form::Document(source)) if depth > 0 => of_source(source, depth - 1, make),
        Some(Form::Json(Some(all))) => {
            let all = all.as_sequence().unwrap_or(std::slice::from_ref(&all));
            all.iter().filter_map(|it| of_json(*it, policy.own_marks(), make)).collect()
        }
        _ => Vec::new(),
    }
}

/// Later layers replace the statements of earlier ones that have the same Sid.
fn of_source<'a>(
    source: &'a Instance<'a>,
    depth: usize,
    make: ValueBuilder<'a>,
) -> Vec<Statement<'a>> {
    let documents = |name| List::of(source.get(name), make);
    let read = |list: &List<'a>| -> Vec<_> {
        list.items.iter().flat_map(|item| nested(*item, depth, make)).collect()
    };
    let own: Vec<_> = source.body.blocks_of("statement").map(|it| of_block(it, make)).collect();
    let mut all = read(&documents("source_policy_documents"));
    let may_be_same = |a: Option<Value<'a>>, b: Option<Value<'a>>| {
        a.zip(b).is_some_and(|(a, b)| a.equals(b) != Some(false))
    };
    all.retain(|earlier| !own.iter().any(|later| may_be_same(earlier.sid, later.sid)));
    all.extend(own);
    let overrides = documents("override_policy_documents");
    if !overrides.is_empty() || source.get("override_json").is_some() {
        all.extend(read(&overrides));
        all.retain(|statement| statement.sid.is_none());
    }
    all
}

pub fn of_block<'a>(block: &'a Body<'a>, make: ValueBuilder<'a>) -> Statement<'a> {
    let list = |name| List::of(block.get(name), make);
    let is_sure = |nested: &&Body| nested.presence.condition == block.presence.condition;
    let principals = || block.blocks_of("principals").chain(block.blocks_of("not_principals"));
    let read = |nested: &'a Body<'a>| {
        let identifiers = List::of(nested.get("identifiers"), make);
        let (span, is_negated) = (nested.header, nested.name == "not_principals");
        Some(Principals { kind: nested.get("type")?, span, identifiers, is_negated })
    };
    let conditions = || block.blocks_of("condition");
    let tests = conditions().filter_map(|condition| condition.argument("test"));
    Statement {
        span: block.header,
        presence: Some(block.presence),
        sid: block.get("sid").filter(|sid| sid.as_str() != Some("")),
        effect: block.get("effect").or(Some(make.str("Allow"))),
        actions: list("actions"),
        not_actions: list("not_actions"),
        resources: list("resources"),
        not_resources: list("not_resources"),
        principals: principals().filter(is_sure).filter_map(read).collect(),
        has_doubtful_principals: !principals().all(|nested| is_sure(&nested)),
        operators: tests.map(|test| (test.value, test.span)).collect(),
        condition_keys: List {
            items: conditions().filter(is_sure).filter_map(|it| it.get("variable")).collect(),
            is_open: !conditions().all(|nested| is_sure(&nested)),
            ..List::default()
        },
    }
}

pub fn of_json<'a>(
    statement: Value<'a>,
    marks: Marks,
    make: ValueBuilder<'a>,
) -> Option<Statement<'a>> {
    let start = statement.as_mapping()?.iter().map(|entry| entry.span).min_by_key(|it| it.start)?;
    // Only what a caller or a default chose matters; the rest of a text's marks are its holes'.
    let marks = marks & (Marks::DEFAULT | Marks::SUPPLIED);
    let list = |value: Option<Value<'a>>| {
        List::of(value.map(|it| make.at(it.span()).pass(it, marks)), make)
    };
    let (mut principals, mut has_doubtful_principals) = (Vec::new(), false);
    for (name, is_negated) in [("Principal", false), ("NotPrincipal", true)] {
        let Some(value) = statement.get(name) else { continue };
        let of_kind = |kind: Value<'a>, identifiers| Principals {
            kind,
            span: kind.span(),
            identifiers: list(identifiers),
            is_negated,
        };
        has_doubtful_principals |= !value.is_known();
        principals.extend((value.as_str() == Some("*")).then(|| of_kind(value, None)));
        let kinds = value.as_mapping().unwrap_or_default().iter();
        principals.extend(kinds.map(|it| of_kind(make.at(it.span).str(it.key), Some(it.value))));
    }
    let condition = statement.get("Condition");
    let conditions = condition.and_then(Value::as_mapping).unwrap_or_default();
    let keys = conditions.iter().flat_map(|it| it.value.as_mapping().unwrap_or_default());
    Some(Statement {
        span: start,
        presence: None,
        sid: statement.get("Sid").filter(|sid| !sid.is_null() && sid.as_str() != Some("")),
        effect: statement.get("Effect"),
        actions: list(statement.get("Action")),
        not_actions: list(statement.get("NotAction")),
        resources: list(statement.get("Resource")),
        not_resources: list(statement.get("NotResource")),
        principals,
        has_doubtful_principals,
        operators: conditions.iter().map(|it| (make.at(it.span).str(it.key), it.span)).collect(),
        condition_keys: List {
            items: keys.map(|entry| make.str(entry.key)).collect(),
            is_open: condition.is_some_and(|it| !it.is_known())
                || conditions.iter().any(|it| it.value.as_mapping().is_none()),
            ..List::default()
        },
    })
}
