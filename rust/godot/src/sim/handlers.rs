//! Handing a hit to the game, and calling the handlers that it has given the director.

use std::cell::OnceCell;

use enemy_attacks_core::attack::Outcome;
use godot::classes::Expression;
use godot::prelude::*;

use super::Stage;
use crate::convert::{to_core, to_number};
use crate::{scene, target};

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
pub enum Answer {
    /// There is none, or it did not return true.
    Unhandled,
    Handled,
    /// It is a coroutine. This object's `completed` signal will bring its answer.
    Awaits(Gd<Object>),
}

impl Stage {
    /// How a contact with `target` turns out now. `None` if it is not there to be hit.
    pub(super) fn outcome_on(&self, target: &Gd<Node>) -> Option<Outcome> {
        let can_be_fought = || self.can_be_fought(target.instance_id_unchecked());
        if self.is_plain_body(target) {
            return (can_be_fought() && target::is_present(target)).then_some(Outcome::Hit);
        }
        (target::is_alive(target) && can_be_fought()).then(|| target::outcome(target))
    }

    /// Delivers a hit or tells of a dodge, in 3D and in 2D. Either node may have been freed.
    pub(super) fn finish_contact(
        &self,
        brain: Option<&Gd<Node>>,
        target: &Gd<Node>,
        outcome: Outcome,
        hit: &VarDictionary,
    ) {
        let arguments = || [scene::or_null(brain), scene::or_null(Some(target)), hit.to_variant()];
        if outcome == Outcome::Dodged {
            return brain.iter().for_each(|it| scene::emit(it, "hit_dodged", &arguments()[1..]));
        }
        // The hit may change the scene, and so take this one out of the tree.
        let director = self.director();
        let handler = director.as_ref().map(|director| director.dyn_bind().hit_handler());
        match self.call_handler("hit_handler", "brain, target, hit", handler, &arguments()) {
            Answer::Handled => {}
            Answer::Unhandled => self.deliver(brain, target, hit),
            Answer::Awaits(coroutine) => self.deliver_after(coroutine, brain, target, hit),
        }
        if let Some(brain) = brain {
            scene::emit(brain, "hit_landed", &arguments()[1..]);
        }
        if let Some(director) = director {
            scene::emit(&director, "hit_landed", &arguments());
        }
    }

    /// Calls the game's handler, if it has set one.
    pub(super) fn call_handler(
        &self,
        name: &str,
        parameters: &str,
        handler: Option<Callable>,
        arguments: &[Variant],
    ) -> Answer {
        let is_there = |handler: &Callable| {
            !handler.is_null() && handler.object_id().is_none_or(InstanceId::lookup_validity)
        };
        let Some(handler) = handler.filter(is_there) else { return Answer::Unhandled };
        let Some(answer) = self.caller.call(&handler, arguments) else {
            self.warnings.once(format!(
                "EnemyDirector.{name} could not be called, so the attack was delivered as usual. It \
                 must be a function that takes ({parameters}), with types that fit every enemy and target."
            ));
            return Answer::Unhandled;
        };
        match answer.try_to::<Gd<Object>>() {
            Ok(object) if object.get_class() == "GDScriptFunctionState" => Answer::Awaits(object),
            _ if is_true(&answer) => Answer::Handled,
            _ => Answer::Unhandled,
        }
    }

    /// Until a handler that awaits has answered, it is unknown whether it has dealt the hit itself.
    fn deliver_after(
        &self,
        mut coroutine: Gd<Object>,
        brain: Option<&Gd<Node>>,
        target: &Gd<Node>,
        hit: &VarDictionary,
    ) {
        self.warnings.once(
            "EnemyDirector.hit_handler awaits, so a hit that it does not handle arrives late, after \
             hit_landed. Return true or false at once, and await in another function."
                .into(),
        );
        let [brain, target] = [brain, Some(target)].map(|it| it.map(Gd::instance_id_unchecked));
        let hit = hit.clone();
        let deliver = self.callable(move |stage, answer| {
            let is_handled = answer.first().is_some_and(|answer| is_true(answer));
            if let Some(target) = scene::from_id(target).filter(|_| !is_handled) {
                stage.deliver(scene::from_id(brain).as_ref(), &target, &hit);
            }
        });
        coroutine.connect("completed", &deliver);
    }

    fn deliver(&self, brain: Option<&Gd<Node>>, target: &Gd<Node>, hit: &VarDictionary) {
        if !target.is_instance_valid() {
            return;
        }
        // Another enemy's body needs no script to be hurt.
        let enemy = self.enemy_of(target.instance_id());
        if let Some(id) = enemy.filter(|_| !target.has_method("take_damage")) {
            let damage = to_number(&hit.get_or_nil("damage")).unwrap_or(0.0);
            let knockback = to_core(hit.get_or_nil("knockback").try_to().unwrap_or_default());
            self.carry_out(id, |fight| fight.take_hit(id, damage, knockback));
            return;
        }
        let is_listening = || {
            let emitters = [brain.and_then(scene::alive), self.director().map(DynGd::into_gd)];
            emitters.iter().flatten().any(|node| node.has_connections("hit_landed"))
        };
        target::deliver(target, hit, is_listening, &self.warnings);
    }
}

fn is_true(answer: &Variant) -> bool {
    answer.try_to().unwrap_or(false)
}
