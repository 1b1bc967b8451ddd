//! What a game can ask of a guard, and tell it to do.

use enemy_attacks_core::patrol::{Guard, State};
use godot::prelude::*;

use super::EnemyBrain2D;
use crate::arguments::NodeArg;
use crate::convert::to_core_2d as to_core;
use crate::nodes::director::EnemyDirector;
use crate::scene::{number, numbered};

#[godot_api(secondary)]
impl EnemyBrain2D {
    /// One of [constant PATROL] to [constant DEAD].
    #[func]
    fn get_state(&self) -> i32 {
        self.peek(Guard::state).unwrap_or(State::Patrol) as i32
    }

    /// During an attack: `telegraph`, `windup`, `active` or `recovery`. Otherwise "".
    #[func]
    fn get_phase(&self) -> GString {
        self.peek(Guard::phase).flatten().map_or("", |phase| phase.name()).into()
    }

    /// The id of the attack that it is playing, or "".
    #[func]
    fn get_attack_id(&self) -> GString {
        self.peek(|guard| guard.attack_id().unwrap_or_default().into()).unwrap_or_default()
    }

    /// The one that it is after, or null while it patrols.
    #[func]
    fn get_target(&self) -> Option<Gd<Node2D>> {
        numbered(self.peek(Guard::target)??)
    }

    /// Whether it is too far outside the camera's view to be stepped.
    #[func]
    fn is_asleep(&self) -> bool {
        self.stage.as_ref().is_some_and(|stage| stage.guards().is_asleep(self.number()))
    }

    /// The director that steps it. Null outside the tree.
    #[func]
    fn get_director(&self) -> Option<Gd<EnemyDirector>> {
        let stage = self.stage.as_ref().filter(|_| self.base().is_inside_tree())?;
        EnemyDirector::from_node(stage.director_or_automatic()?)
    }

    /// The health that it has left.
    #[func(gd_self)]
    fn get_health(this: Gd<Self>) -> i64 {
        Self::ask(&this, Guard::health).unwrap_or_default().into()
    }

    /// Its logic's `health`.
    #[func(gd_self)]
    fn get_max_health(this: Gd<Self>) -> i64 {
        Self::ask(&this, |guard| guard.kit().logic.health).unwrap_or_default().into()
    }

    /// Sets the health of a living guard, up to its logic's. 0 kills.
    #[func(gd_self)]
    fn set_health(this: Gd<Self>, value: i64) {
        Self::order(&this, |guard| guard.set_health(amount(value)));
    }

    /// Lowers its health, and staggers or kills it. `knockback` is in pixels a second. Returns the
    /// damage taken, which is 0 during its i-frames and once it is dead.
    #[func(gd_self)]
    fn take_hit(
        this: Gd<Self>,
        damage: i64,
        #[opt(default = Vector2::ZERO)] knockback: Vector2,
    ) -> i64 {
        let taken = Self::order(&this, |it| it.take_hit(amount(damage), to_core(knockback)));
        taken.unwrap_or_default().into()
    }

    /// Puts it in [constant HURT] with no loss of health, for games that keep health themselves.
    #[func(gd_self)]
    fn stagger(this: Gd<Self>, #[opt(default = Vector2::ZERO)] knockback: Vector2) {
        Self::order(&this, |guard| guard.stagger(to_core(knockback)));
    }

    /// Kills it, which drops its loot.
    #[func(gd_self)]
    fn kill(this: Gd<Self>) {
        Self::order(&this, |guard| guard.kill());
    }

    /// Starts an attack now, whatever the range and the cooldown. "" selects one as usual. Returns
    /// false if it is attacking, hurt or dead, or has no such attack.
    #[func(gd_self)]
    fn start_attack(this: Gd<Self>, #[opt(default = "")] attack_id: GString) -> bool {
        let id = attack_id.to_string();
        let is_leaving = this.bind().is_leaving;
        !is_leaving
            && Self::aimed_order(&this, None, |guard, world| guard.start_attack(&id, world))
                .unwrap_or_default()
    }

    /// Cuts its attack short, if it is playing one.
    #[func(gd_self)]
    fn cancel_attack(this: Gd<Self>) {
        Self::order(&this, |guard| guard.cancel_attack());
    }

    /// Sends it after `target`, or the nearest one, however far that is. It gives up at a
    /// ledge or a wall.
    #[func(gd_self)]
    fn alert(this: Gd<Self>, #[opt(default = NodeArg::NULL)] target: NodeArg) {
        let target = target.get::<Node2D>().map(|target| number(target.instance_id()));
        Self::aimed_order(&this, target, |guard, world| guard.alert(target, world));
    }

    /// Reads its shape, its art and the tile size again.
    #[func]
    pub(super) fn refresh(&mut self) {
        self.preview.look_again();
        if let Some(stage) = &self.stage {
            stage.unbind_guard(self.number());
        }
    }

    /// Makes it as new, where it stands. For pooling.
    #[func(gd_self)]
    fn reset(this: Gd<Self>) {
        let (faces_left, seed) = (this.bind().facing < 0, this.bind().draw_seed());
        Self::order(&this, |guard| guard.reset(faces_left, seed));
    }
}

fn amount(value: i64) -> u32 {
    value.clamp(0, u32::MAX.into()) as u32
}
