//! Talking to the game's players, in 3D and in 2D. All that a target offers is optional.
//!
//! Nearly every function here may run the game's scripts.

mod signature;

use enemy_attacks_core::attack::Outcome;
use enemy_attacks_core::fight::Answer;
use enemy_attacks_core::json::{pick_one, quoted};
use enemy_attacks_core::table::Status;
use godot::classes::PhysicsBody3D;
use godot::prelude::*;

use signature::Signature;

use crate::characters::Extent;
use crate::convert::{to_number, to_text};
use crate::warnings::Warnings;

pub const DEFAULT_RADIUS: f64 = 0.5;
const DEFAULT_HEIGHT: f64 = 1.8;
/// An order reads a group of at most this many afresh. A larger one stands as the last step saw it,
/// so that no order costs time for each target.
pub const FEW: i32 = 8;

/// What a contact does if it lands. Its vectors are Vector3 or Vector2.
pub struct Hit<'a> {
    pub attack_id: &'a str,
    pub kind: &'a str,
    pub damage: i64,
    pub knockback: Variant,
    pub knockdown: bool,
    pub technique: &'a str,
    pub element: &'a str,
    pub status: Option<&'a Status>,
    pub position: Variant,
    pub direction: Variant,
}

impl Hit<'_> {
    /// The `hit` of signals and handlers.
    pub fn to_dictionary(&self) -> VarDictionary {
        vdict! {
            "attack_id" => self.attack_id,
            "kind" => self.kind,
            "damage" => self.damage,
            "knockback" => &self.knockback,
            "knockdown" => self.knockdown,
            "technique" => self.technique,
            "element" => self.element,
            "status" => self.status.map_or("", |status| &status.name),
            "status_duration" => self.status.map_or(0.0, |status| status.duration),
            "position" => &self.position,
            "direction" => &self.direction,
        }
    }
}

/// Whether it is there to be chased and hit.
pub fn is_alive(target: &Gd<Node>) -> bool {
    // Asking may run a script that takes it away.
    is_present(target)
        && ask(target, "is_alive") != Some(false)
        && target.is_instance_valid()
        && target.is_inside_tree()
}

/// Whether it is in the tree, and not on its way out. This runs no script.
pub fn is_present(target: &Gd<Node>) -> bool {
    target.is_instance_valid() && target.is_inside_tree() && !target.is_queued_for_deletion()
}

/// Whether an order may read all of a group: see [`FEW`].
pub fn is_small_group(tree: &SceneTree, group: &StringName) -> bool {
    tree.get_node_count_in_group(group) <= FEW
}

/// Has an ArcHitArea tell of a contact.
pub fn emit_outcome(area: &Gd<Node3D>, target: &Gd<Node>, outcome: Outcome) {
    let signal = if outcome == Outcome::Hit { "hit" } else { "dodged" };
    crate::scene::emit(area, signal, &[crate::scene::or_null(Some(target))]);
}

/// Its `collision_radius`, if it has one.
pub fn own_radius(target: &Gd<Node>) -> Option<f64> {
    metres(target, "collision_radius")
}

/// How far it reaches above its feet.
pub fn height(target: &Gd<Node>) -> f64 {
    metres(target, "collision_height").unwrap_or(DEFAULT_HEIGHT)
}

/// How far below its origin its collision shapes end. This runs no script.
pub fn foot_depth(target: &Gd<Node3D>) -> f64 {
    let body = target.clone().try_cast::<PhysicsBody3D>().ok();
    body.and_then(|body| Extent::of_any(&body.upcast())).map_or(0.0, |it| it.foot_depth().into())
}

/// Whether it has an `is_alive` or a `collision_radius`, even one that is not set yet.
pub fn describes_itself(target: &Gd<Node>) -> bool {
    let target = target.to_variant();
    let has = |name: &str| Variant::evaluate(&name.to_variant(), &target, VariantOperator::IN);
    ["is_alive", "collision_radius"].into_iter().filter_map(has).any(|has| has.booleanize())
}

/// What its `answer_hit()` makes of the hit that `question` describes. With none, that is a hit.
pub fn answer(
    target: &Gd<Node>,
    question: impl FnOnce() -> VarDictionary,
    warnings: &Warnings,
) -> Answer {
    let signature = crate::scene::alive(target).and_then(|it| Signature::of(&it, "answer_hit"));
    let Some(signature) = signature else { return Answer::Hit };
    let arguments = [question().to_variant()];
    let reply = signature.accepted(&arguments).map(|it| target.clone().try_call("answer_hit", it));
    let word = reply.and_then(Result::ok).as_ref().map(to_text);
    let answer = Answer::ALL.iter().find(|answer| Some(answer.name()) == word.as_deref());
    if answer.is_none() && target.is_instance_valid() {
        let (who, words) = (describe(target), Answer::ALL.iter().map(|answer| answer.name()));
        warnings.once_for(format!("answer_hit {who}"), || match word {
            Some(word) => format!(
                "answer_hit() of {who} returned {}, which counts as \"hit\". It must return a \
                 String at once: {}",
                quoted(&word),
                pick_one(&word, words),
            ),
            None => format!(
                "answer_hit() of {who} could not be called, so the attack hit. Make it \
                 answer_hit(hit: Dictionary) -> String."
            ),
        });
    }
    answer.copied().unwrap_or(Answer::Hit)
}

/// Tells it which body holds it, or that none does.
pub fn set_held(target: &Gd<Node>, holder: Option<&Gd<Node>>, warnings: &Warnings) {
    let Some(signature) = Signature::of(target, "set_held") else { return };
    let arguments = [holder.cloned().to_variant()];
    // Null fits a parameter of any class, so the question is whether a node would.
    if signature.accepted(&[target.to_variant()]).is_some_and(|taken| !taken.is_empty()) {
        drop(target.clone().try_call("set_held", &arguments));
    } else {
        warnings.once(format!(
            "set_held() of {} cannot take the body that holds it, so it was not called. Make it \
             set_held(holder: Node3D), or Node2D in a top-down game.",
            describe(target)
        ));
    }
}

/// How a contact with it turns out now.
pub fn outcome(target: &Gd<Node>) -> Outcome {
    let dodges = ask(target, "is_invincible") == Some(true)
        || ask(target, "is_dodge_iframed") == Some(true)
        || ask(target, "can_take_hit") == Some(false);
    if dodges { Outcome::Dodged } else { Outcome::Hit }
}

/// Hands it a landed hit, as the game's `hit_handler` has left it. A game that `is_listening`
/// to `hit_landed` may well deliver hits there, and is not told that the target cannot take one.
pub fn deliver(
    target: &Gd<Node>,
    hit: &VarDictionary,
    is_listening: impl FnOnce() -> bool,
    warnings: &Warnings,
) {
    let call = |method, arguments: &[Variant]| call(target, method, arguments, warnings);
    let damage = (to_number(&hit.get_or_nil("damage")).unwrap_or(0.0).round() as i64).to_variant();
    let (knockback, knockdown) =
        (hit.get_or_nil("knockback"), hit.get_or_nil("knockdown").booleanize());
    let (technique, status) =
        (to_text(&hit.get_or_nil("technique")), to_text(&hit.get_or_nil("status")));

    if knockdown {
        warn_of_lost_knockdown(
            target,
            &[damage.clone(), knockback.clone(), true.to_variant()],
            warnings,
        );
    }
    if !technique.is_empty()
        && call("take_technique_hit", &[damage.clone(), technique.to_variant()])
    {
        if knockdown {
            call("take_damage", &[0.to_variant(), knockback, true.to_variant()]);
        }
        return;
    }
    if !call("take_damage", &[damage, knockback, knockdown.to_variant()])
        && target.is_instance_valid()
        && (!is_listening() || has_health_component(target))
    {
        warnings.once(format!(
            "{} was hit, but has no take_damage(amount). Give it one, or set EnemyDirector.hit_handler \
             to a function that delivers the hit and returns true.",
            describe(target)
        ));
    }
    if !status.is_empty() {
        let duration = to_number(&hit.get_or_nil("status_duration")).unwrap_or(0.0);
        call("apply_status_effect", &[status.to_variant(), duration.to_variant()]);
    }
}

fn warn_of_lost_knockdown(target: &Gd<Node>, arguments: &[Variant; 3], warnings: &Warnings) {
    let signature = Signature::of(target, "take_damage");
    if signature.and_then(|it| it.accepted(arguments)).is_some_and(|it| it.len() < arguments.len())
    {
        warnings.once(format!(
            "An attack knocks down {}, whose take_damage() cannot be told so. Make it \
             take_damage(amount, knockback, knockdown), or turn the attack's knockdown off.",
            describe(target)
        ));
    }
}

fn has_health_component(target: &Gd<Node>) -> bool {
    let is_one = |child: &Gd<Node>| {
        child.has_method("take_damage")
            || child.get_name().to_string().to_lowercase().contains("health")
    };
    crate::scene::children(target).iter().any(is_one)
}

fn metres(target: &Gd<Node>, property: &str) -> Option<f64> {
    let metres = to_number(&target.get(property))?;
    metres.is_finite().then(|| metres.max(0.0))
}

/// False if it has no such method.
fn call(
    target: &Gd<Node>,
    method: &'static str,
    arguments: &[Variant],
    warnings: &Warnings,
) -> bool {
    let Some(signature) =
        target.is_instance_valid().then(|| Signature::of(target, method)).flatten()
    else {
        return false;
    };
    match signature.accepted(arguments) {
        Some(arguments) => drop(target.clone().try_call(method, arguments)),
        None => warnings.once(format!(
            "{method}() of {} needs an argument that an enemy cannot give, so it was not called. Set \
             EnemyDirector.hit_handler to a function that delivers the hit and returns true.",
            describe(target)
        )),
    }
    true
}

/// The answer of a method or a property, if it has one that takes no arguments.
fn ask(target: &Gd<Node>, name: &'static str) -> Option<bool> {
    let answer = match Signature::of(&crate::scene::alive(target)?, name) {
        Some(signature) => target.clone().try_call(name, signature.accepted(&[])?).ok()?,
        None => target.get(name),
    };
    (!answer.is_nil()).then(|| answer.booleanize())
}

/// By its script where it has one, so that many of a kind share one warning.
fn describe(target: &Gd<Node>) -> String {
    match target.get_script().map(|script| script.get_path()).filter(|path| !path.is_empty()) {
        Some(path) => format!("the target with the script {path}"),
        None => format!("the target {}", crate::scene::describe(target)),
    }
}
