//! Calling the handlers that the game has given the director.

use std::cell::OnceCell;

use godot::classes::Expression;
use godot::prelude::*;

use super::Stage;

/// `Callable::call` is silent about arguments that do not fit. An Expression tells.
#[derive(Default)]
pub struct Caller([OnceCell<Gd<Expression>>; 4]);

impl Caller {
    /// `None` if `handler` does not take these arguments, of which there are three at most.
    fn call(&self, handler: &Callable, arguments: &[Variant]) -> Option<Variant> {
        let mut call = self.0[arguments.len()].get_or_init(|| Self::parse(arguments.len())).clone();
        let inputs: VarArray = arguments.iter().cloned().chain([handler.to_variant()]).collect();
        let answer = call.execute_ex().inputs(&inputs).show_error(false).done();
        (!call.has_execute_failed()).then_some(answer)
    }

    fn parse(count: usize) -> Gd<Expression> {
        let arguments = &["a", "b", "c"][..count];
        let names = arguments.iter().chain(&["handler"]).map(|&name| GString::from(name)).collect();
        let mut call = Expression::new_gd();
        call.parse_ex(&format!("handler.call({})", arguments.join(", ")))
            .input_names(&names)
            .done();
        call
    }
}

/// What came of calling one of the director's handlers.
pub enum Reply {
    /// There is none, or it did not return true.
    Unhandled,
    Handled,
    /// It is a coroutine. This object's `completed` signal will bring its answer.
    Awaits(Gd<Object>),
}

impl Stage {
    /// Calls the game's handler, if it has set one.
    pub(super) fn call_handler(
        &self,
        name: &str,
        parameters: &str,
        handler: Option<Callable>,
        arguments: &[Variant],
    ) -> Reply {
        let is_there = |handler: &Callable| {
            !handler.is_null() && handler.object_id().is_none_or(InstanceId::lookup_validity)
        };
        let Some(handler) = handler.filter(is_there) else { return Reply::Unhandled };
        let Some(answer) = self.caller.call(&handler, arguments) else {
            self.warnings.once(format!(
                "EnemyDirector.{name} could not be called, so the attack was delivered as usual. It \
                 must be a function that takes ({parameters}), with types that fit every enemy and target."
            ));
            return Reply::Unhandled;
        };
        match answer.try_to::<Gd<Object>>() {
            Ok(object) if object.get_class() == "GDScriptFunctionState" => Reply::Awaits(object),
            _ if is_true(&answer) => Reply::Handled,
            _ => Reply::Unhandled,
        }
    }
}

pub fn is_true(answer: &Variant) -> bool {
    answer.try_to().unwrap_or(false)
}
