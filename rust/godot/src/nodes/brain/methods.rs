//! What a game asks of a brain, and tells it. None holds the brain borrowed while signals go out.

use enemy_attacks_core::enemy::{Enemy, State};
use godot::prelude::*;

use super::EnemyBrain;
use crate::arguments::NodeArg;
use crate::convert::to_core;
use crate::nodes::director::EnemyDirector;
use crate::sim::Brain;

#[godot_api(secondary)]
impl EnemyBrain {
    /// One of [constant IDLE], [constant CHASING], [constant ATTACKING], [constant LOAFING],
    /// [constant HURT] and [constant DEAD].
    #[func(gd_self)]
    fn get_state(this: Gd<Self>) -> i64 {
        Self::ask(&this, |enemy| enemy.state() as i64)
    }

    /// `telegraph`, `windup`, `active` or `recovery` during an attack, and otherwise empty.
    #[func(gd_self)]
    fn get_phase(this: Gd<Self>) -> GString {
        Self::ask(&this, |enemy| {
            enemy.attack().map_or("", |(_, playhead)| playhead.phase().name()).into()
        })
    }

    /// The id of the attack that it is in, or an empty string.
    #[func(gd_self)]
    fn get_attack_id(this: Gd<Self>) -> GString {
        Self::ask(&this, |enemy| enemy.attack().map_or("", |(plan, _)| &plan.attack().id).into())
    }

    /// Whom it is after: null while it is idle or dead, unless [member target] is set.
    #[func(gd_self)]
    fn get_target(this: Gd<Self>) -> Option<Gd<Node3D>> {
        let chased = Self::ask(&this, Enemy::target);
        let brain = this.is_instance_valid().then(|| this.bind())?;
        chased
            .and_then(|target| brain.stage.as_ref()?.target_node(target))
            .or_else(|| brain.assigned_target())
    }

    /// Whether it sleeps, because no target is within [member EnemyDirector.sleep_distance].
    #[func(gd_self)]
    fn is_asleep(this: Gd<Self>) -> bool {
        Self::ask(&this, |enemy| enemy.is_asleep() && enemy.state() != State::Dead)
    }

    /// Its health. Never below 0.
    #[func(gd_self)]
    fn get_health(this: Gd<Self>) -> i64 {
        Self::ask(&this, Enemy::health)
    }

    /// Its health when unhurt.
    #[func(gd_self)]
    fn get_max_health(this: Gd<Self>) -> i64 {
        Self::ask(&this, Enemy::max_health)
    }

    /// Sets a living enemy's health, without a stagger. 0 kills it, and a value above its maximum raises
    /// the maximum.
    #[func(gd_self)]
    fn set_health(this: Gd<Self>, value: i64) {
        Self::order(&this, |fight, id| fight.set_health(id, value));
    }

    /// What multiplies the damage that it takes now: more than 1 in a vulnerable recovery.
    #[func(gd_self)]
    fn get_damage_taken_multiplier(this: Gd<Self>) -> f64 {
        Self::ask(&this, |enemy| Some(enemy.damage_taken_multiplier())).unwrap_or(1.0)
    }

    /// The director that steps it. One is made if the scene has none. Null outside the tree.
    #[func(gd_self)]
    fn get_director(this: Gd<Self>) -> Option<Gd<EnemyDirector>> {
        let stage = this.bind().stage.clone()?;
        let director =
            if this.is_inside_tree() { stage.director_or_automatic() } else { stage.director() };
        EnemyDirector::from_node(director?)
    }

    /// Attacks now, whatever the band and the cooldown. An empty `attack_id` chooses as usual.
    /// Returns `false` if it is attacking, hurt, dead or dormant, or has no such attack.
    #[func(gd_self)]
    fn start_attack(this: Gd<Self>, #[opt(default = "")] attack_id: GString) -> bool {
        if this.bind().is_leaving() {
            return false;
        }
        let attack_id = attack_id.to_string();
        Self::aimed_order(&this, |fight, id| {
            fight.start_attack(id, Some(&*attack_id).filter(|id| !id.is_empty()))
        })
    }

    /// Breaks off its attack, if it is in one. Shots that have left fly on.
    #[func(gd_self)]
    fn cancel_attack(this: Gd<Self>) {
        Self::order(&this, |fight, id| fight.cancel_attack(id));
    }

    /// Lowers its health by `damage` times [method get_damage_taken_multiplier], and staggers or
    /// kills it. `knockback` is a velocity that dies away over the stagger. Returns the damage taken.
    #[func(gd_self)]
    fn take_hit(
        this: Gd<Self>,
        damage: f64,
        #[opt(default = Vector3::ZERO)] knockback: Vector3,
    ) -> i64 {
        Self::order(&this, |fight, id| fight.take_hit(id, damage, to_core(knockback)))
    }

    /// Staggers it without touching its health, for a game that keeps health itself.
    #[func(gd_self)]
    fn stagger(this: Gd<Self>, #[opt(default = Vector3::ZERO)] knockback: Vector3) {
        Self::order(&this, |fight, id| fight.stagger(id, to_core(knockback)));
    }

    /// Kills it, whatever its health.
    #[func(gd_self)]
    fn kill(this: Gd<Self>) {
        Self::order(&this, |fight, id| fight.set_health(id, 0));
    }

    /// Starts the chase at any distance: of `target`, if one is given and [member target] is not set.
    #[func(gd_self)]
    fn alert(this: Gd<Self>, #[opt(default = NodeArg::NULL)] target: NodeArg) {
        if let Some((stage, id)) = Self::link(&this) {
            let target = target.get().map(|node| stage.name_target(node));
            stage.aimed_order(id, target, |fight| fight.alert(id, target));
        }
    }

    /// Lets a [member dormant] enemy make its entrance, `delay` seconds from now.
    #[func(gd_self)]
    fn reveal(this: Gd<Self>, #[opt(default = 0.0)] delay: f64) {
        Self::aimed_order(&this, |fight, id| fight.reveal(id, delay));
    }

    /// Sends it berserk, as its leader's death would. Returns `false` if it has no `berserk_only`
    /// attack, or is dead, dormant or not [member autonomous].
    #[func(gd_self)]
    fn go_berserk(this: Gd<Self>) -> bool {
        Self::aimed_order(&this, |fight, id| fight.go_berserk(id))
    }

    /// Reads its stats, collision shape, rig and world again. Call it after changing any of them.
    #[func(gd_self)]
    pub fn refresh(mut this: Gd<Self>) {
        let mut brain = this.bind_mut();
        if brain.stage.is_some() && brain.base().is_inside_tree() {
            brain.enter_stage();
        }
        brain.unbind();
        drop(brain);
        Self::order(&this, |_, _| ());
    }

    /// Makes it as new, for pooling. Its properties stay, and it is dormant again if it was set so.
    #[func(gd_self)]
    fn reset(this: Gd<Self>) {
        if let Some((stage, id)) = Self::link(&this) {
            let spawn = stage.respawn(id, &*this.bind());
            stage.order(id, |fight| spawn.map(|spawn| fight.reset(id, spawn)));
        }
    }
}
