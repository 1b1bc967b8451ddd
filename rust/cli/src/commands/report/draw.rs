//! A report as text. Names come last on a line, so that no script's widths upset a column.

use super::sheet::{AttackSheet, Frames, Sheet};
use crate::commands::Skill;
use crate::console::{Console, Outcome, counted};

/// Characters in an enemy's longest timeline, and in its farthest band.
const WIDTH: usize = 32;
/// Telegraph, startup, active and recovery.
const PHASES: [char; 4] = ['·', '░', '█', '─'];

pub fn sheet(sheet: &Sheet, console: &mut Console) -> Outcome {
    console.line(format_args!("{} ({})", sheet.id, sheet.archetype))?;
    sheet.notes.iter().try_for_each(|note| console.line(format_args!("  note: {note}")))?;
    let frames = sheet.attacks.iter().flat_map(|attack| &attack.frames);
    let longest = frames.map(|frames| frames.total).fold(0.0, f64::max);
    for attack in &sheet.attacks {
        console.line("")?;
        self::attack(attack, longest, console)?;
    }
    console.line("")?;
    bands(sheet, console)?;
    console.line("")
}

pub fn footer(skill: Skill, unavoidable: &[String], console: &mut Console) -> Outcome {
    let [telegraph, startup, active, recovery] = PHASES;
    console.line(format_args!(
        "Seconds: {telegraph} telegraph, {startup} startup, {active} active, {recovery} recovery. \
         React is from the telegraph's start to the hit."
    ))?;
    console.line(format_args!(
        "A player who reacts in {} s and walks at {} m/s meets {}.",
        skill.reaction,
        skill.speed,
        counted(unavoidable.len(), "unavoidable attack", "unavoidable attacks"),
    ))?;
    unavoidable.iter().try_for_each(|attack| console.line(format_args!("  {attack}")))
}

fn attack(attack: &AttackSheet, longest: f64, console: &mut Console) -> Outcome {
    let AttackSheet { id, damage, min_range, max_range, .. } = attack;
    if attack.berserk_only {
        return console.line(format_args!("  {id}: the berserk explosion, damage {damage}"));
    }
    let how = attack.technique.as_deref().unwrap_or(attack.kind.name());
    console.line(format_args!("  {id}: {how}, damage {damage}, {min_range} to {max_range} m"))?;
    console.line("               telegraph startup active recovery  react  escape")?;
    for frames in &attack.frames {
        let Frames { telegraph, startup, active, recovery, .. } = frames;
        console.line(format_args!(
            "    {:10} {telegraph:9.3} {startup:7.3} {active:6.3} {recovery:8.3} {:>6}  {:11}  {}",
            frames.difficulty.name(),
            frames.react.map_or("-".into(), |react| format!("{react:.3}")),
            escape(frames),
            timeline(frames, longest),
        ))?;
    }
    Ok(())
}

fn escape(frames: &Frames) -> &'static str {
    match (frames.can_dodge, frames.can_walk_out) {
        _ if frames.react.is_none() => "never hits",
        (true, true) => "dodge, walk",
        (true, false) => "dodge",
        (false, true) => "walk",
        (false, false) => "UNAVOIDABLE",
    }
}

fn timeline(frames: &Frames, longest: f64) -> String {
    let (mut bar, mut time) = (Vec::new(), 0.0);
    let phases = [frames.telegraph, frames.startup, frames.active, frames.recovery];
    for (seconds, mark) in phases.into_iter().zip(PHASES) {
        time += seconds;
        // However short the window is, it is seen.
        let least = bar.len() + usize::from(mark == PHASES[2]);
        bar.resize(column(time, longest).max(least), mark);
    }
    bar.into_iter().collect()
}

fn bands(sheet: &Sheet, console: &mut Console) -> Outcome {
    let farthest = sheet.bands.last().map_or(0.0, |stretch| stretch.to);
    console.line(format_args!("  {:WIDTH$} {farthest} m", "  0"))?;
    for attack in sheet.attacks.iter().filter(|attack| !attack.berserk_only) {
        let start = column(attack.min_range, farthest).min(WIDTH - 1);
        let length = column(attack.max_range, farthest).saturating_sub(start).max(1);
        let bar = " ".repeat(start) + &"━".repeat(length);
        console.line(format_args!("    {bar:WIDTH$}  {}", attack.id))?;
    }
    for stretch in &sheet.bands {
        let chances = stretch.chances.iter();
        let chances: Vec<_> =
            chances.map(|it| format!("{} {:.0}%", it.attack, it.chance * 100.0)).collect();
        let chances = if chances.is_empty() { "no attack".into() } else { chances.join(", ") };
        console.line(format_args!("    {} to {} m: {chances}", stretch.from, stretch.to))?;
    }
    Ok(())
}

fn column(value: f64, most: f64) -> usize {
    ((value / most * WIDTH as f64).round() as usize).min(WIDTH)
}
