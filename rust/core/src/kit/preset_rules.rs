//! A preset's sections and an entry's `fsm` switches, as rules and moves.

use super::attack_move::MISSING_SEGMENT;
use super::{
    Action, Cooldown, Goal, Kit, Length, Look, Motion, Move, Playback, Rule, Step, Test, Then,
    Trigger, Watch,
};
use crate::combat::State::{Chasing, Dead, Hurt, Idle, Loafing};

/// Seconds that a display, an entrance or a like clip lasts when the rig lacks it.
const MISSING_DISPLAY: f64 = 1.0;
const MISSING_HOP: f64 = 0.5;
/// Metres short of its attack at which a burrower surfaces. A shorter trip is not worth digging for.
const SURFACING_GAP: f64 = 0.5;
/// The fewest seconds that a burrower stays above ground.
const SURFACE_SECONDS: f64 = 2.0;
const KEEPS_TARGET: Watch = Watch::Target { gives_up_beyond: f64::INFINITY };

/// In order of precedence.
pub fn compile(kit: &Kit) -> Vec<Rule> {
    let (fsm, preset, steps) = (&kit.entry.fsm, &kit.preset, Steps(kit));
    let walks = !kit.is_rooted();
    // Those with a cooldown come first, so that an enemy keeps no timer for the rest.
    let rules = [
        fsm.plays_dead.then(|| steps.play_dead()),
        steps.relocate().filter(|_| walks),
        (fsm.burrows && walks).then(|| steps.burrow()),
        steps.lower(),
        (fsm.backsteps && walks).then(|| steps.backstep()),
        (fsm.warps && walks).then(|| steps.warp()),
        steps.entrance(),
        steps.display(),
        steps.berserk(),
        Some(steps.stagger(&preset.clips.hurt)),
        steps.poise_break(),
        steps.block(),
        Some(action()),
        Some(steps.death(&preset.clips.death)),
    ];
    let pairs = [steps.disguise(), fsm.hops.then(|| steps.hop())];
    rules.into_iter().flatten().chain(pairs.into_iter().flatten().flatten()).collect()
}

/// Its clip and its length are the game's to give.
fn action() -> Rule {
    Rule::new(
        "action",
        Trigger::Acts,
        Move::aside(Step { length: Length::Clip(0.0), ..Step::wait(0.0) }),
    )
}

#[derive(Clone, Copy)]
struct Steps<'k>(&'k Kit);

impl Steps<'_> {
    fn once(self, token: &str, fallback: f64) -> Step {
        let clip = self.0.clip(token);
        Step { restarts: clip.is_some(), ..Step::play(clip, 1.0, self.0.poses.idle, fallback) }
    }

    fn looped(self, token: &str, seconds: f64) -> Step {
        let step = self.once(token, 0.0);
        let look = self.0.clip(token).map(|_| self.0.look(token, Playback::Loop)).or(step.look);
        Step { look, length: Length::Seconds(seconds), ..step }
    }

    fn entrance(self) -> Option<Rule> {
        let step = self.once(self.0.entry.fsm.spawn_clip.as_ref()?, MISSING_DISPLAY);
        Some(Rule::new("entrance", Trigger::Enters, Move::new(Idle, vec![step], Then::Rest)))
    }

    fn display(self) -> Option<Rule> {
        let Kit { preset, entry, .. } = self.0;
        let step = self.once(preset.display_clip.as_ref()?, MISSING_DISPLAY);
        let step = Step { motion: Motion::Face, takes_off: true, ..step };
        let hides_at =
            preset.disguise.as_ref().map(|it| it.hide_range_mult * entry.fsm.reveal_range);
        let watch =
            hides_at.map_or(KEEPS_TARGET, |gives_up_beyond| Watch::Target { gives_up_beyond });
        let start = Move { watch, ..Move::new(Chasing, vec![step], Then::Engage) };
        Some(Rule::new("display", Trigger::Roused, start))
    }

    fn disguise(self) -> Option<[Rule; 2]> {
        let disguise = self.0.preset.disguise.as_ref()?;
        let settle = |token| Move {
            watch: Watch::Noticing,
            ..Move::new(Idle, vec![self.once(token, MISSING_DISPLAY)], Then::Rest)
        };
        Some([
            Rule::new("sway", Trigger::Fidgets, settle(&disguise.sway_clip))
                .when([Test::Chance(disguise.sway_chance)]),
            Rule::new("hide", Trigger::LosesTarget, settle(&disguise.hide_clip)),
        ])
    }

    fn lower(self) -> Option<Rule> {
        let step = self.once(self.0.preset.telegraph.lower_clip.as_ref()?, MISSING_SEGMENT);
        Some(Rule::new("lower", Trigger::AfterAttack, Move::new(Loafing, vec![step], Then::Loaf)))
    }

    fn backstep(self) -> Rule {
        let tuning = &self.0.preset.backstep;
        let step =
            self.once(&tuning.clip, MISSING_SEGMENT).with(0.0, Action::SpringBack(tuning.distance));
        Rule::new("backstep", Trigger::AfterAttack, Move::new(Loafing, vec![step], Then::Loaf))
    }

    fn warp(self) -> Rule {
        let (tuning, distance) = (&self.0.preset.warp, self.0.entry.fsm.standoff_range);
        let steps = vec![
            self.once(&tuning.start_clip, MISSING_SEGMENT).with(1.0, Action::Warp(distance)),
            self.once(&tuning.end_clip, MISSING_SEGMENT),
        ];
        Rule::new("warp", Trigger::AfterAttack, Move::new(Loafing, steps, Then::Loaf))
            .when([Test::HasTarget])
            .cooling(Cooldown::FromStart(tuning.interval))
    }

    fn burrow(self) -> Rule {
        let tuning = &self.0.preset.burrow;
        let under = self.looped(&tuning.loop_clip, tuning.duration);
        let steps = vec![
            self.once(&tuning.start_clip, MISSING_SEGMENT),
            Step { takes_no_room: true, ..under.steering(Goal::Approach { gap: SURFACING_GAP }) },
            self.once(&tuning.end_clip, MISSING_SEGMENT),
        ];
        Rule::new("burrow", Trigger::CannotAttack, Move::new(Chasing, steps, Then::Engage))
            .when([Test::MayCloseIn, Test::FarFromTarget(2.0 * SURFACING_GAP)])
            .cooling(Cooldown::FromEnd(SURFACE_SECONDS))
    }

    fn relocate(self) -> Option<Rule> {
        let (tuning, creep) = (self.0.preset.relocate.as_ref()?, &self.0.preset.creep);
        let goal =
            Goal::KeepDistance { distance: creep.near.midpoint(creep.far), speed: tuning.speed };
        let steps = vec![
            self.once(&tuning.start_clip, MISSING_SEGMENT),
            self.looped(&tuning.loop_clip, tuning.duration).steering(goal),
            self.once(&tuning.end_clip, MISSING_SEGMENT),
        ];
        let start = Move { watch: KEEPS_TARGET, ..Move::new(Chasing, steps, Then::Engage) };
        let rule = Rule::new("relocate", Trigger::CannotAttack, start);
        Some(
            rule.when([Test::BadlyPlaced(tuning.beyond)])
                .cooling(Cooldown::FromStart(tuning.interval)),
        )
    }

    fn play_dead(self) -> Rule {
        let tuning = &self.0.preset.play_dead;
        // A flinch would give it away.
        let lying = |step| Step { armor: Some(Step::WHOLE), is_grounded: true, ..step };
        let run = Step {
            look: Some(self.0.poses.run),
            restarts: false,
            ..Step::wait(tuning.flee_duration)
        };
        let steps = vec![
            lying(self.once(&tuning.fall_clip, MISSING_DISPLAY)),
            lying(Step::wait(tuning.lie_duration)),
            self.once(&tuning.rise_clip, MISSING_DISPLAY),
            run.steering(Goal::Flee),
        ];
        Rule::new("play_dead", Trigger::Chases, Move::new(Loafing, steps, Then::Engage))
            .when([Test::HealthAtMost(tuning.below_health)])
            .cooling(Cooldown::FromStart(f64::INFINITY))
    }

    fn hop(self) -> [Rule; 2] {
        let tuning = &self.0.preset.hop;
        let (turn, jump) = (
            self.looped(&tuning.turn_clip, tuning.pause),
            self.once(&tuning.jump_clip, MISSING_HOP),
        );
        // It makes up for the pause, so that it gets about as fast as a walker.
        let speed_mult = 1.0 + tuning.pause / jump.seconds(0.0);
        let rule = |name, step: Step, speed_mult| {
            Rule::new(name, Trigger::Walks, Move::aside(step.steering(Goal::Onward { speed_mult })))
        };
        [rule("hop", jump, speed_mult).when([Test::AfterNextRule]), rule("turn", turn, 0.0)]
    }

    fn berserk(self) -> Option<Rule> {
        let mut attacks = self.0.entry.attacks.iter().zip(0..);
        let (blast, place) = attacks.find(|(attack, _)| attack.berserk_only)?;
        let tuning = self.0.preset.berserk.clone().unwrap_or_default();
        let goal = Goal::Home { reach: blast.hit_reach, speed_mult: tuning.speed_mult };
        let steps = vec![
            self.once(&tuning.spin_clip, MISSING_DISPLAY),
            self.looped(&blast.clip, f64::INFINITY)
                .steering(goal)
                .with(1.0, Action::Explode(place)),
        ];
        Some(Rule::new("berserk", Trigger::Berserk, Move::new(Chasing, steps, Then::Die)))
    }

    fn stagger(self, token: &str) -> Rule {
        let length = Length::Seconds(self.0.entry.fsm.hurt_duration);
        let steps = vec![Step { length, ..self.once(token, 0.0) }];
        Rule::new("stagger", Trigger::Staggered, Move::new(Hurt, steps, Then::Engage))
    }

    fn poise_break(self) -> Option<Rule> {
        let poise = self.0.entry.traits.poise.as_ref()?;
        let own_clip = poise.break_clip.as_ref().filter(|token| self.0.clip(token).is_some());
        let step = Step {
            length: Length::Seconds(poise.break_duration.unwrap_or(self.0.entry.fsm.hurt_duration)),
            damage_taken: poise.break_vulnerable_mult,
            ..self.once(own_clip.unwrap_or(&self.0.preset.clips.hurt), 0.0)
        };
        Some(Rule::new(
            "poise_break",
            Trigger::PoiseBreaks,
            Move::new(Hurt, vec![step], Then::Engage),
        ))
    }

    fn block(self) -> Option<Rule> {
        let token = self.0.entry.traits.guard.as_ref()?.clip.as_ref()?;
        let step = Step {
            length: Length::Seconds(self.0.entry.fsm.hurt_duration),
            ..self.once(token, 0.0)
        };
        Some(Rule::new("block", Trigger::Blocks, Move::aside(step)))
    }

    fn death(self, token: &str) -> Rule {
        // Without a clip it must at least stop breathing.
        let frozen = Look { playback: Playback::Still, ..self.0.poses.idle };
        let steps = vec![Step::play(self.0.clip(token), 1.0, frozen, 0.0)];
        Rule::new("death", Trigger::Dies, Move::new(Dead, steps, Then::LieDead))
    }
}
