//! Random calls and games. They are made from the memory layout alone, with none of the checker's
//! or the engine's code.

use fastrand::Rng;

const GRID_WORDS: usize = 306;

/// What the machine holds as a routine, or the main program, starts.
pub struct Input {
    /// `GRID` and the variables after it.
    pub jungle: Vec<u16>,
    /// Each node's address and words, the first node first.
    pub list: Vec<(u16, [u16; 4])>,
    pub registers: [u16; 7],
    pub keys: Vec<u8>,
}

/// For a routine by its label, or else for a game.
pub fn random(label: Option<&str>, has_lives: bool, random: &mut Rng) -> Input {
    let mut cells: Vec<(u16, u16)> = (0..64).map(|index| (index / 8, index % 8)).collect();
    random.shuffle(&mut cells);
    let others: &[u8] = if has_lives { b"#F" } else { b"#" };
    let most = if label.is_some() { 62 } else { 24 };
    let mut symbols = Vec::from([b'I', b'H'].map(u16::from));
    symbols.extend((0..random.usize(0..=most)).map(|_| u16::from(*random.choice(others).unwrap())));
    let pieces: Vec<((u16, u16), u16)> = cells.into_iter().zip(symbols).collect();
    let mut input = Input {
        jungle: empty_jungle(has_lives),
        list: Vec::new(),
        registers: [(); 7].map(|()| random.u16(..)),
        keys: Vec::new(),
    };
    match label {
        None => {
            input.list = list(&pieces, random);
            let key = |_| match random.u8(0..10) {
                0 => random.u8(b' '..=b'~'),
                _ => random.u8(b'i'..=b'l'),
            };
            input.keys = (0..40).map(key).chain([b'q']).collect();
        }
        Some("LOAD_JUNGLE") => {
            input.list = list(&pieces, random);
            input.registers[0] = input.list[0].0;
        }
        Some("GRID_ADDRESS") => input.registers[1..3].fill_with(|| random.u16(0..8)),
        Some("IS_INPUT_VALID") => input.registers[0] = random.u16(0..256),
        Some("SAFE_MOVE" | "CAN_MOVE" | "APPLY_MOVE") => {
            draw(&mut input.jungle, &pieces, random);
            input.registers[0] = random.u8(b'i'..=b'l').into();
        }
        Some(_) => {
            draw(&mut input.jungle, &pieces, random);
            end_sometimes(&mut input.jungle, &pieces, random);
        }
    }
    input
}

fn empty_jungle(has_lives: bool) -> Vec<u16> {
    let lines = ["+-+-+-+-+-+-+-+-+\0", "| | | | | | | | |\0"].concat();
    let grid = lines.bytes().cycle().take(GRID_WORDS).map(u16::from);
    grid.chain([0; 4]).chain(has_lives.then_some(1)).collect()
}

fn index_of((row, column): (u16, u16)) -> usize {
    usize::from(36 * row + 2 * column + 19)
}

/// A game under way. Simba is the first piece and his home the second.
fn draw(jungle: &mut [u16], pieces: &[((u16, u16), u16)], random: &mut Rng) {
    for &(cell, symbol) in pieces {
        jungle[index_of(cell)] = symbol;
    }
    let (simba, home) = (pieces[0].0, pieces[1].0);
    jungle[index_of(simba)] = b'*'.into();
    jungle[GRID_WORDS..][..4].copy_from_slice(&[simba.0, simba.1, home.0, home.1]);
    if let Some(lives) = jungle.get_mut(GRID_WORDS + 4) {
        *lives = if random.bool() { 1 } else { random.u16(1..=63) };
    }
    for _ in 0..random.u8(0..40) {
        let (along, across) = (random.u16(0..7), random.u16(0..8));
        jungle[index_of((across, along)) + 1] = b' '.into();
        jungle[index_of((along, across)) + 18] = b' '.into();
    }
}

/// Brings Simba home, or takes his last life, or neither.
fn end_sometimes(jungle: &mut [u16], pieces: &[((u16, u16), u16)], random: &mut Rng) {
    let (simba, home) = (pieces[0].0, pieces[1].0);
    match random.u8(0..6) {
        0 => {
            (jungle[index_of(simba)], jungle[index_of(home)]) = (b' '.into(), b'*'.into());
            jungle[GRID_WORDS..][..2].copy_from_slice(&[home.0, home.1]);
        }
        1 if jungle.len() > GRID_WORDS + 4 => {
            (jungle[index_of(simba)], jungle[GRID_WORDS + 4]) = (b'X'.into(), 0);
        }
        _ => {}
    }
}

/// Nodes in any order, scattered above the programs and their head pointers.
fn list(pieces: &[((u16, u16), u16)], random: &mut Rng) -> Vec<(u16, [u16; 4])> {
    let mut pieces = pieces.to_vec();
    let mut regions: Vec<u16> = (0x56..0xFE).map(|page| page << 8).collect();
    random.shuffle(&mut pieces);
    random.shuffle(&mut regions);
    let (mut nodes, mut next) = (Vec::new(), 0);
    for (((row, column), symbol), region) in pieces.into_iter().zip(regions) {
        let address = region + random.u16(0..=252);
        nodes.push((address, [next, row, column, symbol]));
        next = address;
    }
    nodes.reverse();
    nodes
}
