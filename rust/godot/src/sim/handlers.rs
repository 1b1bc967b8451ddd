//! Handing a hit to the game, and calling the handlers that it has given the director.

use std::cell::OnceCell;

use godot::classes::Expression;
use godot::prelude::*;

use super::Stage;
use crate::convert::to_number;
use crate::nodes::brain::EnemyBrain;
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

impl Stage {
    /// Delivers a landed hit, by the director's `hit_handler` or the target's methods, and tells of it.
    pub fn land_hit(&self, brain: Option<&Gd<Node>>, target: &Gd<Node>, hit: &VarDictionary) {
        let arguments = || [scene::or_null(brain), scene::or_null(Some(target)), hit.to_variant()];
        // The hit may change the scene, and so take this one out of the tree.
        let director = self.director();
        let handler = director.as_ref().map(|director| director.bind().hit_handler.clone());
        if !self.is_handled("hit_handler", "brain, target, hit", handler, &arguments()) {
            let emitters = [brain.and_then(scene::alive), self.director().map(Gd::upcast)];
            let is_listening =
                emitters.iter().flatten().any(|node| node.has_connections("hit_landed"));
            self.deliver(target, hit, is_listening);
        }
        if let Some(brain) = brain {
            scene::emit(brain, "hit_landed", &arguments()[1..]);
        }
        if let Some(director) = director {
            scene::emit(&director, "hit_landed", &arguments());
        }
    }

    /// Whether the game's handler, if it has set one, returns true.
    pub(super) fn is_handled(
        &self,
        name: &str,
        parameters: &str,
        handler: Option<Callable>,
        arguments: &[Variant],
    ) -> bool {
        let is_there = |handler: &Callable| {
            !handler.is_null() && handler.object_id().is_none_or(InstanceId::lookup_validity)
        };
        let Some(handler) = handler.filter(is_there) else { return false };
        let answer = self.caller.call(&handler, arguments);
        if answer.is_none() {
            self.warnings.once(format!(
                "EnemyDirector.{name} could not be called, so the attack was delivered as usual. It \
                 must be a function that takes ({parameters}), with types that fit every enemy and target."
            ));
        }
        answer.is_some_and(|answer| answer.try_to().unwrap_or(false))
    }

    /// Another enemy's body needs no script to be hurt.
    fn deliver(&self, target: &Gd<Node>, hit: &VarDictionary, is_listening: bool) {
        let actor = self.enemy_of(target.instance_id_unchecked()).and_then(|id| self.actor(id));
        let brain = actor.and_then(|actor| scene::alive(&actor.brain)?.try_cast().ok());
        match brain.filter(|_| target.is_instance_valid() && !target.has_method("take_damage")) {
            Some(brain) => {
                let damage = to_number(&hit.get_or_nil("damage")).unwrap_or(0.0);
                let knockback = hit.get_or_nil("knockback").try_to().unwrap_or_default();
                EnemyBrain::take_hit(brain, damage, knockback);
            }
            None => target::deliver(target, hit, is_listening, &self.warnings),
        }
    }
}
