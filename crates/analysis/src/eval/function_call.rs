//! Function calls, and the functions that need the evaluator: `try`, `can`, `convert`, `file`
//! and `templatefile`.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use tfsight_syntax::{Call, Expr, Source, Span, Template, is_identifier};

use super::traversal::CALLED_FOLDER;
use super::{Env, Evaluator};
use crate::functions::{self, Function, Host};
use crate::module::free_paths::{Finder, FreePath};
use crate::{
    Certainty, Failure, FailureKind, Marks, Op, Origin, Outcome, Problem, ProblemKind, Type, Value,
    ValueBuilder, Workspace, join_lexically,
};

const MAX_TEMPLATE_DEPTH: u8 = 8;

impl<'a> Evaluator<'a> {
    pub(super) fn function_call(
        &mut self,
        call: &'a Call,
        make: ValueBuilder<'a>,
        env: &Env<'a>,
    ) -> Outcome<'a> {
        let name = call.name.strip_prefix("core::").unwrap_or(&call.name);
        match (name, &*call.arguments) {
            ("try", [_, ..]) if !call.expands_last => {
                return self.first_that_works(&call.arguments, make, env);
            }
            ("can", [attempt]) => return Ok(self.can(attempt, make, env)),
            ("convert", [value, ty]) => {
                let (value, ty) = (self.expr(value, env)?, self.type_constraint(ty, env));
                self.may_fail |= !value.is_wholly_known();
                return make.convert(value, ty);
            }
            _ => {}
        }
        let picks_one = matches!(name, "element" | "lookup" | "length");
        let mut arguments = make.try_slice(call.arguments.iter().map(|argument| {
            let value = self.unvisited(argument, env)?;
            Ok(if picks_one && value.length().is_some() {
                value
            } else {
                self.afford(value, argument.span)
            })
        }))?;
        let (mut is_complete, mut expanded) = (true, None);
        if let (true, [fixed @ .., last]) = (call.expands_last, arguments) {
            match last.as_sequence() {
                Some(_) => {
                    expanded = Some(*last);
                    arguments = make.slice(
                        fixed.iter().copied().chain(make.rounds(*last).map(|(_, item)| item)),
                    )
                }
                None if last.is_known() => {
                    let noun = last.noun();
                    return make.wrong_type(*last, format_args!("`...` needs a list, not {noun}"));
                }
                None => is_complete = false,
            }
        }
        let can_fail =
            !matches!(name, "sensitive" | "nonsensitive" | "issensitive" | "ephemeralasnull");
        self.may_fail |= can_fail && !arguments.iter().all(|argument| argument.is_wholly_known());
        if is_complete && let Some(outcome) = self.dialect_call(name, arguments, make, env) {
            return outcome;
        }
        if let ("element", [list, _]) = (name, arguments) {
            self.check_not_empty(*list, make.span, env);
        }
        if let ("jsondecode", &[text], false) = (name, arguments, env.is_tried || env.is_in_branch)
        {
            let (text, span) = (make.pass(text, env.decided_by), make.span);
            self.decoded.push(crate::Decoded { text, span, presence: env.presence });
        }
        if let Some(list) = expanded
            && functions::find(name).is_some_and(|it| !it.takes(arguments.len()))
        {
            let reason = format_args!(
                "{name}() cannot take the {} arguments that `...` gives it",
                arguments.len()
            );
            return make.fail(FailureKind::Call(make.format(reason)), list);
        }
        // A wrong name or number of arguments is found from the source, except in a template file.
        let function = functions::find(name)
            .filter(|function| !is_complete || function.takes(arguments.len()));
        if function.is_none() && env.template_depth > 0 && !name.contains("::") {
            let text = make.format(format_args!("no function `{name}` takes these arguments"));
            return make.fail(FailureKind::Call(text), make.null());
        }
        let Some(function) = function.filter(|_| !self.is_over_budget(make.span)) else {
            self.may_fail = true;
            let named = std::iter::once(make.str(name)).chain(arguments.iter().copied());
            return Ok(make.rearranged(Op::Foreign, make.slice(named), make.unknown(Type::Any)));
        };
        if !is_complete {
            return Ok(function.call_with_unknown_tail(self, make, arguments));
        }
        let places = if function.op == Op::FileSet { 2 } else { 1 };
        if function.op.reads_files() && !arguments.iter().take(places).all(|it| it.is_known()) {
            self.blind_reads.insert(make.span);
            self.note_gap(make.span);
        }
        if let ("file" | "filebase64" | "templatefile", [path, ..]) = (name, arguments) {
            self.check_file_exists(*path, env);
        }
        let from_file = match (name, arguments) {
            ("file" | "templatefile", [path, ..])
                if self.read(*path).is_some_and(|(_, it)| it.is_lossy) =>
            {
                let text = "the file is not UTF-8, which is all that Terraform reads as text";
                Some(make.fail(FailureKind::Call(text), *path))
            }
            ("file", [path]) => self.read(*path).map(|file| Ok(self.file(file))),
            ("templatefile", [path, names]) => {
                self.read(*path).and_then(|file| self.template_file(file, *names, make, env))
            }
            _ => None,
        };
        match from_file {
            Some(content) => Ok(make.pass(content?, arguments[0].marks())),
            None => {
                let result = self.apply(function, make, arguments)?;
                self.may_fail |= can_fail && !result.is_known();
                // An empty list before `...` has no member to carry its marks.
                Ok(expanded.filter(|list| list.length() == Some(0)).map_or(result, |condition| {
                    make.derive(result, Origin::Chosen { condition, result }, condition.marks())
                }))
            }
        }
    }

    /// Calls a function. Every instance of a module decodes the same files, so that is done once.
    fn apply(
        &mut self,
        function: &'static Function,
        make: ValueBuilder<'a>,
        arguments: &'a [Value<'a>],
    ) -> Outcome<'a> {
        let key = match (function.op, arguments) {
            (Op::JsonDecode | Op::YamlDecode, [text]) if text.has(Marks::FILE) => text
                .as_str()
                .map(|content| (make.span, content.as_ptr().addr(), content.len(), text.marks())),
            _ => None,
        };
        if let Some(known) = key.and_then(|key| self.decodings.get(&key)) {
            return Ok(*known);
        }
        let result = function.call(self, make, arguments)?;
        self.decodings.extend(key.map(|key| (key, result)));
        Ok(result)
    }

    /// The outcome of an expression inside `try`, and whether it may fail for some other input.
    fn attempt(&mut self, expr: &'a Expr, env: &Env<'a>) -> (Outcome<'a>, bool) {
        let outer = std::mem::take(&mut self.may_fail);
        let outcome = self.expr(expr, &env.tried());
        (outcome, std::mem::replace(&mut self.may_fail, outer))
    }

    fn first_that_works(
        &mut self,
        attempts: &'a [Expr],
        make: ValueBuilder<'a>,
        env: &Env<'a>,
    ) -> Outcome<'a> {
        let (mut results, mut marks) = (Vec::new(), Marks::empty());
        for (position, attempt) in attempts.iter().enumerate() {
            match self.attempt(attempt, env) {
                (Ok(value), may_fail) => {
                    results.push(value);
                    // Terraform gives up on a result that has any unknown part.
                    marks |= value.marks() & Marks::APPLY_TIME;
                    if !may_fail {
                        break;
                    }
                    self.may_fail |= position + 1 == attempts.len();
                }
                (Err(failure), _) if results.is_empty() && position + 1 == attempts.len() => {
                    let failure = make.blame(failure, marks);
                    return Err(if position == 0 {
                        without_fallback(failure, make)
                    } else {
                        failure
                    });
                }
                (Err(failure), _) => {
                    self.check_futile(attempt, failure, env);
                    marks |= failure.marks & (Marks::DEFAULT | Marks::SUPPLIED);
                }
            }
        }
        Ok(make.pass(make.one_of(results), marks))
    }

    /// The type drops whatever a caller gives for an attribute that it lacks.
    fn check_futile(&mut self, attempt: &Expr, failure: &'a Failure<'a>, env: &Env<'a>) {
        let Some((scope, (root, _))) = env.scope.zip(attempt.as_path()) else { return };
        // In another round, a bound name may have another type.
        if matches!(failure.kind, FailureKind::NoMember(_))
            && (root == "var" || !env.is_in_known_round)
            && attempt.span.start == failure.span.start
            && failure.is_in_declared_types(scope)
        {
            let (kind, certainty) = (ProblemKind::Futile(failure), Certainty::Tried);
            self.problems.push(Problem {
                kind,
                span: failure.span,
                certainty,
                scope,
                owner: env.owner,
            });
        }
    }

    fn can(&mut self, attempt: &'a Expr, make: ValueBuilder<'a>, env: &Env<'a>) -> Value<'a> {
        let (result, subject, marks) = match self.attempt(attempt, env) {
            (Ok(value), false) if value.is_wholly_known() => {
                (make.bool(true), value, value.marks())
            }
            (Ok(value), _) => (make.present(Type::Bool), value, value.own_marks()),
            (Err(failure), _) => {
                (make.bool(false), failure.subject, failure.marks - Marks::UNCERTAIN)
            }
        };
        make.derive(
            result,
            Origin::call(Op::Can, make.slice([subject]), false),
            marks - Marks::SENSITIVE - Marks::EPHEMERAL,
        )
    }

    fn check_file_exists(&mut self, path: Value<'a>, env: &Env<'a>) -> Option<()> {
        let is_shown = !env.is_tried && !path.has(Marks::SENSITIVE);
        let (workspace, location) = self.locate(path.as_str().filter(|_| is_shown)?)?;
        if workspace.text(&location).err()?.kind() == ErrorKind::NotFound {
            let location = Path::new(self.arena.alloc_str(location.to_str()?));
            self.report(ProblemKind::MissingFile(location), path.span(), path.marks(), env);
        }
        Some(())
    }

    fn read(&self, path: Value<'a>) -> Option<(&'a Workspace, &'a Source)> {
        let (workspace, path) = self.locate(path.as_str()?)?;
        Some((workspace, workspace.text(&path).ok()?))
    }

    fn file(&self, (workspace, source): (&'a Workspace, &'a Source)) -> Value<'a> {
        self.make(whole(source)).literal(workspace.literal(source), Marks::FILE)
    }

    fn template_file(
        &mut self,
        (workspace, source): (&'a Workspace, &'a Source),
        names: Value<'a>,
        make: ValueBuilder<'a>,
        env: &Env<'a>,
    ) -> Option<Outcome<'a>> {
        let entries = names.as_mapping()?;
        if let Some(entry) = entries.iter().find(|entry| !is_identifier(entry.key)) {
            let text = "the name of a template's variable must be an identifier";
            return Some(make.at(entry.span).fail(FailureKind::Call(text), names));
        }
        if env.template_depth == MAX_TEMPLATE_DEPTH {
            self.cut_short(make.span);
            return None;
        }
        Some(match workspace.template(source) {
            Err(error) => make.at(error.span).fail(FailureKind::Call(&error.message), make.null()),
            Ok(template) => {
                if let Some(path) = first_missing_name(template, names) {
                    let kind = FailureKind::NoVariable(path.root, path.span);
                    return Some(make.at(names.span()).fail(kind, names));
                }
                let bind = |env: Env<'a>, (name, value): (Value<'a>, _)| {
                    env.bind(make.arena, name.as_str().unwrap_or_default(), value)
                };
                let inner = make.rounds(names).fold(env.for_template().given(names), bind);
                self.template(template, make.at(whole(source)), &inner)
            }
        })
    }
}

impl<'a> Host<'a> for Evaluator<'a> {
    fn locate(&self, path: &str) -> Option<(&'a Workspace, PathBuf)> {
        if let Some(dialect) = self.dialect {
            return dialect.locate(path);
        }
        let world = self.world?;
        let path = match self.is_root_unknown() {
            true => join_lexically(
                &world.entry.folder,
                format!(".{}", path.strip_prefix(CALLED_FOLDER)?),
            ),
            false => join_lexically(&world.entry.folder, path),
        };
        let path = world.entry.stored_path(world.workspace, self.installed_paths.stored(path))?;
        world.workspace.is_in_project(&path).then_some((world.workspace, path))
    }
}

/// A null default is often meant to be replaced, but not by an author who tries to do without it.
fn without_fallback<'a>(failure: &'a Failure<'a>, make: ValueBuilder<'a>) -> &'a Failure<'a> {
    if !failure.subject.is_placeholder() || !failure.marks.contains(Marks::DEFAULT) {
        return failure;
    }
    let kind =
        FailureKind::Call(make.format(format_args!("this `try` has no fallback, and {failure}")));
    let subject = make.at(failure.subject.written().span()).present(Type::Any);
    make.arena.alloc(Failure {
        kind,
        subject,
        marks: failure.marks - Marks::PLACEHOLDER,
        ..*failure
    })
}

/// Terraform looks for these before it renders, so one counts even in a branch that is not taken.
fn first_missing_name<'a>(template: &'a Template, names: Value<'a>) -> Option<FreePath<'a>> {
    let mut missing = None;
    let visit = |path: FreePath<'a>| {
        missing = missing.or(names.get(path.root).is_none().then_some(path));
    };
    Finder { bound: &mut Vec::new(), visit }.parts(&template.parts);
    missing
}

fn whole(source: &Source) -> Span {
    Span::new(source.id, 0..source.text.len())
}
