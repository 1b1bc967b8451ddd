//! What the players do to each enemy of a 3D game.

use enemy_attacks_core::Difficulty;
use enemy_attacks_core::attack::Phase;
use enemy_attacks_core::enemy::Spawn;
use enemy_attacks_core::sandbox::Level;
use glam::{DVec3, dvec3};

use crate::arena::Arena;
use crate::game::Game;
use crate::text::Trace;

type Scenario = fn(&mut Arena, &Game, &str);

const SCENARIOS: [(&str, Scenario); 12] = [
    ("stand", stand),
    ("each_attack", each_attack),
    ("circle", circle),
    ("flee", flee),
    ("dodge", dodge),
    ("strike_back", strike_back),
    ("interrupt", interrupt),
    ("walls", walls),
    ("pack", pack),
    ("leader", leader),
    ("orders", orders),
    ("no_clips", no_clips),
];

/// Every scenario for every enemy of the roster, named `ENEMY/SCENARIO`.
pub fn all(game: &Game) -> Vec<Trace> {
    let mut traces = Vec::new();
    for id in game.roster.enemies.keys() {
        let kit = game.kit(id);
        let goes_berserk = kit.entry().attacks.iter().any(|attack| attack.berserk_only);
        for (name, scenario) in SCENARIOS {
            if name != "leader" || goes_berserk {
                let mut arena = Arena::new(format!("{id}/{name}"));
                scenario(&mut arena, game, id);
                traces.push(arena.trace);
            }
        }
    }
    traces
}

/// The player stands far off, then at middle range, then close by.
fn stand(arena: &mut Arena, game: &Game, id: &str) {
    arena.rate = 60;
    arena.add_player(3.0, 11.0);
    let enemy = arena.add_enemy(&game.kit(id), 0.0, 0.0);
    arena.run(10.0);
    for offset in [dvec3(-3.1, 0.0, 4.2), dvec3(1.2, 0.0, -0.9)] {
        arena.player(0).position = arena.enemy(enemy).feet().with_y(0.0) + offset;
        arena.run(8.0);
    }
}

/// Each attack is ordered in turn, with the player in the middle of its band.
fn each_attack(arena: &mut Arena, game: &Game, id: &str) {
    let kit = game.kit(id);
    arena.add_player(0.0, 2.0);
    let enemy = arena.add_enemy(&kit, 0.0, 0.0);
    arena.control(enemy, |controls| controls.autonomous = false);
    arena.run(3.0);
    for attack in &kit.entry().attacks {
        let distance = attack.min_range.midpoint(attack.max_range.min(attack.min_range + 4.0));
        arena.player(0).position =
            arena.enemy(enemy).feet().with_y(0.0) + dvec3(0.6, 0.0, 0.8) * distance;
        let started = arena.sandbox.fight.start_attack(enemy, Some(&attack.id));
        arena.trace.line("game", format_args!("orders {}: {started}", attack.id));
        arena.run(6.0);
    }
}

fn circle(arena: &mut Arena, game: &Game, id: &str) {
    arena.sandbox.fight.settings_mut().difficulty = Difficulty::Hard;
    arena.add_player(0.0, 3.0);
    arena.add_enemy(&game.kit(id), 0.3, 0.0);
    arena.play(18.0, |arena, time| {
        let (sin, cos) = libm::sincos(time * 0.7);
        arena.player(0).position = dvec3(sin, 0.0, cos) * (3.0 + time / 6.0);
    });
}

/// The player comes up, runs out of sight, comes back, and dies.
fn flee(arena: &mut Arena, game: &Game, id: &str) {
    arena.sandbox.fight.settings_mut().sleep_distance = 40.0;
    arena.add_player(0.4, 20.0);
    let enemy = arena.add_enemy(&game.kit(id), 0.0, 0.0);
    for (seconds, speed) in [(3.0, -5.7), (0.3, 0.0), (4.0, 3.5), (3.0, 25.0), (6.0, 0.0)] {
        arena.play(seconds, |arena, _| arena.player(0).position.z += speed / 30.0);
    }
    arena.player(0).position = arena.enemy(enemy).feet().with_y(0.0) + dvec3(2.0, 0.0, 1.0);
    arena.run(4.0);
    arena.player(0).alive = false;
    arena.run(4.0);
}

/// The player is invincible for every other second, and later steps aside from each windup.
fn dodge(arena: &mut Arena, game: &Game, id: &str) {
    arena.rate = 20;
    arena.sandbox.fight.settings_mut().difficulty = Difficulty::SuperHard;
    arena.add_player(-1.0, 3.0);
    let enemy = arena.add_enemy(&game.kit(id), 0.0, 0.0);
    arena.play(24.0, |arena, time| {
        arena.sandbox.dodging = if time % 2.0 < 1.0 { arena.players.clone() } else { Vec::new() };
        if time > 14.0
            && arena.enemy(enemy).attack().is_some_and(|(_, at)| at.phase() == Phase::Windup)
        {
            let aside = arena.enemy(enemy).facing().perp() * 0.25;
            arena.player(0).position += dvec3(aside.x, 0.0, aside.y);
        }
    });
}

/// The player wears it down, lets it play dead if it will, and kills it.
fn strike_back(arena: &mut Arena, game: &Game, id: &str) {
    arena.add_player(1.0, 6.0);
    let enemy = arena.add_enemy(&game.kit(id), 0.0, 0.0);
    for (wait, share) in [(0.4, 0.1), (2.7, 0.1), (0.1, 0.1), (3.3, 0.1), (2.2, 0.4), (1.5, 0.02)] {
        arena.run(wait);
        arena.strike(enemy, share);
    }
    arena.run(10.0);
    arena.strike(enemy, 1.0);
    arena.run(3.0);
    arena.strike(enemy, 1.0);
    arena.run(0.5);
}

/// The player breaks off one attack in each phase, and then kills it in a window.
fn interrupt(arena: &mut Arena, game: &Game, id: &str) {
    use Phase::{Active, Recovery, Telegraph, Windup};
    arena.add_player(1.0, 3.0);
    let enemy = arena.add_enemy(&game.kit(id), 0.0, 0.0);
    let mut blows =
        vec![(Active, 9.0), (Recovery, 0.05), (Active, 0.05), (Windup, 0.05), (Telegraph, 0.05)];
    arena.play(30.0, |arena, _| {
        let phase = arena.enemy(enemy).attack().map(|(_, playhead)| playhead.phase());
        if let Some((_, share)) = blows.pop_if(|(wanted, _)| Some(*wanted) == phase) {
            arena.strike(enemy, share);
        }
    });
}

/// A yard with a wall across part of it, a step, and a drop on one side.
fn walls(arena: &mut Arena, game: &Game, id: &str) {
    arena.sandbox.level = Level::default()
        .with_block(dvec3(-5.0, -1.0, -30.0), dvec3(30.0, 0.0, 30.0))
        .with_block(dvec3(-1.5, 0.0, 2.5), dvec3(1.5, 3.0, 2.7))
        .with_block(dvec3(-5.0, 0.0, -3.2), dvec3(30.0, 3.0, -3.0))
        .with_block(dvec3(-5.0, 0.0, 8.0), dvec3(30.0, 3.0, 8.2))
        .with_block(dvec3(4.0, 0.0, -3.0), dvec3(7.0, 0.2, 8.0));
    arena.add_player(0.0, 0.0);
    arena.add_enemy(&game.kit(id), 0.0, 0.0);
    for place in [dvec3(0.2, 0.0, 3.3), dvec3(5.0, 0.2, 7.3), dvec3(-4.6, 0.0, 1.0)] {
        arena.player(0).position = place;
        arena.run(8.0);
    }
}

/// Five of a kind take turns at two players, of whom one dies. One of the five is killed.
fn pack(arena: &mut Arena, game: &Game, id: &str) {
    arena.rate = 20;
    arena.sandbox.fight.settings_mut().max_attackers = 2;
    arena.add_player(0.0, 3.0);
    arena.add_player(5.0, 4.0);
    let kit = game.kit(id);
    for (x, z) in [(0.0, 0.0), (0.4, 0.1), (-2.0, 1.0), (3.0, -2.0), (6.0, 1.0)] {
        arena.add_enemy(&kit, x, z);
    }
    arena.run(6.0);
    arena.player(1).alive = false;
    arena.run(4.0);
    arena.strike(arena.enemies[0], 1.0);
    arena.run(5.0);
}

/// The leader of three followers dies. One of them is too far off to see it.
fn leader(arena: &mut Arena, game: &Game, id: &str) {
    let kit = game.kit(id);
    let model = kit.preset().berserk.as_ref().and_then(|berserk| berserk.leader_model.as_ref());
    let mut profiles = game.roster.enemies.iter();
    let leader = profiles.find(|(_, it)| model.is_some_and(|model| it.stats.model_is(model)));
    arena.add_player(0.0, 7.0);
    let leader = arena.add_enemy(&game.kit(leader.map_or(id, |(id, _)| id)), 0.0, 0.0);
    for x in [-2.0, 3.0, 90.0] {
        arena.add_enemy(&kit, x, -1.0);
    }
    arena.run(3.0);
    arena.strike(leader, 1.0);
    arena.run(2.0);
    arena.strike(arena.enemies[1], 0.1);
    arena.run(6.0);
    arena.sandbox.fight.go_berserk(arena.enemies[3]);
    arena.run(4.0);
}

/// The game gives one order after another.
fn orders(arena: &mut Arena, game: &Game, id: &str) {
    let kit = game.kit(id);
    arena.add_player(2.0, 19.0);
    let enemy = arena.add_enemy(&kit, 0.0, 0.0);
    let orders: [&dyn Fn(&mut Arena); 14] = [
        &|arena| arena.sandbox.fight.make_dormant(enemy),
        &|arena| arena.sandbox.fight.reveal(enemy, 0.3),
        &|arena| arena.sandbox.fight.alert(enemy, None),
        &|arena| arena.sandbox.fight.place(enemy, dvec3(1.0, 0.0, 16.5), glam::DVec2::X),
        &|arena| arena.sandbox.fight.cancel_attack(enemy),
        &|arena| arena.control(enemy, |it| (it.time_scale, it.damage_scale) = (1.6, 2.0)),
        &|arena| arena.sandbox.fight.stagger(enemy, DVec3::X * 4.0),
        &|arena| arena.control(enemy, |it| (it.can_stagger, it.clip_speed) = (false, 1.5)),
        &|arena| arena.strike(enemy, 0.2),
        &|arena| arena.control(enemy, |it| it.running = false),
        &|arena| arena.control(enemy, |it| (it.running, it.can_attack) = (true, false)),
        &|arena| arena.sandbox.fight.set_health(enemy, 0),
        &|arena| arena.sandbox.fight.reset(enemy, Spawn::new(kit.clone(), DVec3::Z * 16.0, 5)),
        &|arena| arena.sandbox.fight.set_kit(enemy, game.kit_without_clips(id)),
    ];
    for order in orders {
        order(arena);
        arena.run(1.7);
    }
}

/// On a rig with no clips, everything takes its fallback time.
fn no_clips(arena: &mut Arena, game: &Game, id: &str) {
    arena.rate = 10;
    arena.add_player(2.0, 9.0);
    let enemy = arena.add_enemy(&game.kit_without_clips(id), 0.0, 0.0);
    arena.run(10.0);
    arena.player(0).position = arena.enemy(enemy).feet().with_y(0.0) + dvec3(1.5, 0.0, 0.5);
    arena.run(8.0);
    for share in [0.8, 1.0] {
        arena.strike(enemy, share);
        arena.run(6.0);
    }
}
