//! The least that a horde can do, for `scripts/bench horde` to compare with: sort into a grid,
//! separate, seek, and fill an instance buffer. It has no walls, attacks, ids or engine.
//!
//! The argument is the count. For each number that it reads, it runs that many ticks and prints their
//! mean in microseconds.

use std::error::Error;
use std::hint::black_box;
use std::time::Instant;

const TICK: f32 = 1.0 / 60.0;
/// As the benchmark's other hordes have them.
const SPACING: f32 = 0.8;
const WIDTH: f32 = 0.6;
const SPEED: f32 = 4.5;
const JOG_RADIUS: f32 = 5.0;
const JOG_SPEED: f32 = 2.0;

struct Bare {
    positions: Vec<[f32; 2]>,
    sorted: Vec<[f32; 2]>,
    starts: Vec<u32>,
    cells_across: usize,
    buffer: Vec<[f32; 16]>,
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut bare = Bare::new(std::env::args().nth(1).ok_or("give the count")?.parse()?);
    let mut angle: f32 = 0.0;
    for line in std::io::stdin().lines() {
        let (ticks, start) = (line?.parse::<u32>()?.max(1), Instant::now());
        for _ in 0..ticks {
            angle += TICK * JOG_SPEED / JOG_RADIUS;
            bare.sort();
            bare.walk([angle.cos() * JOG_RADIUS, angle.sin() * JOG_RADIUS]);
            black_box(&bare.buffer);
        }
        println!("{}", (start.elapsed() / ticks).as_micros());
    }
    Ok(())
}

impl Bare {
    fn new(count: usize) -> Self {
        let side = count.isqrt() + 1;
        let place = |it| [it % side, it / side].map(|it| (it as f32 - side as f32 / 2.0) * SPACING);
        let positions: Vec<_> = (0..count).map(place).collect();
        let cells_across = (side as f32 * SPACING / WIDTH) as usize + 16;
        let (sorted, starts) = (positions.clone(), vec![0; cells_across * cells_across + 1]);
        Self { positions, sorted, starts, cells_across, buffer: vec![[0.0; 16]; count] }
    }

    fn cell_of(&self, position: [f32; 2]) -> usize {
        let across = self.cells_across;
        let along = |it: f32| ((it / WIDTH + across as f32 / 2.0) as usize).clamp(1, across - 2);
        along(position[1]) * across + along(position[0])
    }

    fn sort(&mut self) {
        self.starts.fill(0);
        for &position in &self.positions {
            let cell = self.cell_of(position);
            self.starts[cell] += 1;
        }
        (1..self.starts.len()).for_each(|it| self.starts[it] += self.starts[it - 1]);
        for &position in &self.positions {
            let cell = self.cell_of(position);
            self.starts[cell] -= 1;
            self.sorted[self.starts[cell] as usize] = position;
        }
    }

    fn walk(&mut self, target: [f32; 2]) {
        for (row, &[x, z]) in self.sorted.iter().enumerate() {
            let (cell, mut push) = (self.cell_of([x, z]), [0.0; 2]);
            for middle in [cell - self.cells_across, cell, cell + self.cells_across] {
                let run = self.starts[middle - 1] as usize..self.starts[middle + 2] as usize;
                for other in &self.sorted[run] {
                    let away = [x - other[0], z - other[1]];
                    let overlap = 1.0 - (away[0] * away[0] + away[1] * away[1]) / (WIDTH * WIDTH);
                    push = [0, 1].map(|axis| push[axis] + away[axis] * overlap.max(0.0));
                }
            }
            let way = [target[0] - x, target[1] - z];
            let length = (way[0] * way[0] + way[1] * way[1]).sqrt().max(1e-3);
            let [sin, cos] = way.map(|it| it / length);
            let [x, z] = [x + sin * SPEED * TICK + push[0], z + cos * SPEED * TICK + push[1]];
            self.positions[row] = [x, z];
            self.buffer[row] =
                [cos, 0.0, sin, x, 0.0, 1.0, 0.0, 0.0, -sin, 0.0, cos, z, 0.0, 0.0, 0.0, 0.0];
        }
    }
}
