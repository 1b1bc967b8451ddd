//! What a game asks of a brain, and tells it. None holds the brain borrowed while signals go out.

use enemy_attacks_core::enemy::{Enemy, Errand, State};
use godot::prelude::*;

use super::names::Named;
use super::{EnemyBrain, Placed, Vector};
use crate::arguments::{HitDetails, NodeArg};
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
    fn get_target(this: Gd<Self>) -> Option<Gd<Placed>> {
        let chased = Self::ask(&this, Enemy::target);
        let brain = this.is_instance_valid().then(|| this.bind())?;
        chased
            .and_then(|target| brain.stage.as_ref()?.target_node(target)?.try_cast().ok())
            .or_else(|| brain.get_assigned_target())
    }

    /// `patrolling`, `searching` or `returning` while it is idle and about one of those, and otherwise empty.
    #[func(gd_self)]
    fn get_errand(this: Gd<Self>) -> GString {
        Self::ask(&this, |enemy| enemy.errand().map_or("", Errand::name).into())
    }

    /// Why it does what it does: `target`, `about_target`, and `attacks`, in which each has its `id`, a
    /// `cause` (`band`, `cooldown`, `condition`, `turn`, `line`, `state`, `ready` or `playing`) and a `text`.
    #[func(gd_self)]
    fn explain(this: Gd<Self>) -> VarDictionary {
        Self::link(&this).and_then(|(stage, id)| stage.explain(id)).unwrap_or_default()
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
    ///
    /// `details` may have `source` (the node that dealt it), `part` (the name of the part that it
    /// struck), `poise` (what it takes of that, if not its damage) and `unblockable`.
    #[func(gd_self)]
    fn take_hit(
        this: Gd<Self>,
        damage: f64,
        #[opt(default = Vector::ZERO)] knockback: Vector,
        #[opt(default = HitDetails::default())] details: HitDetails,
    ) -> i64 {
        let Some((stage, id)) = Self::link(&this) else { return 0 };
        details.faults.iter().for_each(|fault| stage.warnings.once(fault.clone()));
        if let Some(part) = &details.part {
            Self::check_name(&this, "take_hit", Named::Part, part);
        }
        stage.take_hit(id, damage, stage.space().metres(&knockback.to_variant()), &details)
    }

    /// Staggers it whatever its poise, and leaves its health alone. With a `duration` in seconds,
    /// neither armour nor [member can_stagger] stops that. `clip` takes the place of its hurt clip.
    #[func(gd_self)]
    fn stagger(
        this: Gd<Self>,
        #[opt(default = Vector::ZERO)] knockback: Vector,
        #[opt(default = 0.0)] duration: f64,
        #[opt(default = "")] clip: GString,
    ) {
        let Some((stage, id)) = Self::link(&this) else { return };
        if duration < 0.0 || duration.is_nan() {
            let fault = "stagger() ignored its duration: give it seconds, or 0 for the usual time.";
            stage.warnings.once(fault.into());
        }
        let clip = Some(clip.to_string()).filter(|clip| !clip.is_empty());
        if let Some(clip) = &clip {
            Self::check_name(&this, "stagger", Named::Clip, clip);
        }
        let knockback = stage.space().metres(&knockback.to_variant());
        stage.order(id, |fight| fight.stagger_for(id, knockback, Some(duration), clip.as_deref()));
    }

    /// Has it stand and play a clip once, such as a taunt. Returns `false` if it has no such clip, or
    /// is attacking, hurt, dead or dormant.
    #[func(gd_self)]
    fn play_action(this: Gd<Self>, clip: GString) -> bool {
        let clip = clip.to_string();
        Self::check_name(&this, "play_action", Named::Clip, &clip)
            && Self::order(&this, |fight, id| fight.play_action(id, &clip))
    }

    /// Gives a word to its table's `reactions`. Returns `true` if one answers, now or once it is free.
    #[func(gd_self)]
    fn notify(this: Gd<Self>, word: GString) -> bool {
        let is_leaving = this.bind().is_leaving();
        !is_leaving && Self::aimed_order(&this, |fight, id| fight.notify(id, &word.to_string()))
    }

    /// The poise that it has left. 0 if its table gives it none.
    #[func(gd_self)]
    fn get_poise(this: Gd<Self>) -> f64 {
        Self::ask(&this, Enemy::poise).unwrap_or(0.0)
    }

    /// The health that one of its parts has left. -1 if that part never breaks, or is unknown.
    #[func(gd_self)]
    fn get_part_health(this: Gd<Self>, part: GString) -> i64 {
        let part = part.to_string();
        let is_known = Self::check_name(&this, "get_part_health", Named::Part, &part);
        is_known.then(|| Self::ask(&this, |enemy| enemy.part_health(&part))).flatten().unwrap_or(-1)
    }

    /// The id of the one of its table's `phases` that it is in, or an empty string.
    #[func(gd_self)]
    fn get_boss_phase(this: Gd<Self>) -> GString {
        Self::ask(&this, |enemy| enemy.boss_phase().unwrap_or_default().into())
    }

    /// The colours of the gems that it shows, one of which its next attack spends.
    #[func(gd_self)]
    fn get_gems(this: Gd<Self>) -> PackedStringArray {
        Self::ask(&this, |enemy| enemy.gems().into_iter().flatten().map(GString::from).collect())
    }

    /// Whether it is another enemy's decoy, which any hit ends.
    #[func(gd_self)]
    fn is_decoy(this: Gd<Self>) -> bool {
        Self::ask(&this, |enemy| enemy.is_decoy())
    }

    /// Puts it in one of its table's `phases`. Returns `false` if it has none such, or is dead.
    #[func(gd_self)]
    fn set_boss_phase(this: Gd<Self>, id: GString) -> bool {
        let (phase, is_leaving) = (id.to_string(), this.bind().is_leaving());
        !is_leaving
            && Self::check_name(&this, "set_boss_phase", Named::Phase, &phase)
            && Self::aimed_order(&this, |fight, id| fight.set_boss_phase(id, &phase))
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
            let target = target.get::<Placed>().map(|node| stage.name_target(node.upcast()));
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
