//! A breadth-first search with one *seen* bit for each arrangement, a block at a time.
//!
//! It works as a table is built: a block pulls in its neighbours' bits, shuffled by the move
//! between them, and what is new lies at this distance. One half of the bits is read and the other
//! written. On a bipartite board the halves are its two sides; on any other they are two copies.
//!
//! There are too many blocks to list their moves, or to visit all of them for every layer. So a
//! block that grows marks its neighbours as *due*, and a due block works its moves out afresh.
//!
//! A slide is pulled in step by step: what the longer slides bring to a neighbour goes on with that one's own bits.

use std::sync::Mutex;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::bfs::GoalBfs;
use super::numbering::{DecodedBlock, Numbering, Source, has_sides, inner_colours};
use crate::index::members;
use crate::index::shuffle::{CHUNK_BITS, Chunk, LANES, Scratch, Shuffler, absorb};
use crate::model::{Colour, Cost, Task, arrangements};
use crate::runtime::cpu::{Instructions, prefetch};
use crate::runtime::{Budget, Limit, MemoryBudget, Reservation, Words, lock};

/// A thread takes about this many bits at a time, counting each block as at least a chunk. At 256 KiB, a job is
/// long beside the cost of handing it out.
const BITS_PER_JOB: usize = 1 << 21;
/// After a layer of fewer positions, the next is unlikely to repay starting a thread.
const MIN_PARALLEL_LAYER: u64 = 2_000;
/// A job is sized for blocks with a few moves each. One with more than this, as a long line of slides gives it, takes
/// long enough for a look at the clock.
const MANY_SOURCES: usize = 64;
/// The positions kept so far are sorted and cut down only at this many times the number wanted, so sorts are rare.
const KEPT_SLACK: usize = 8;

/// Returns the bits from one block to the next. With the due bit that is at most twice `orders`.
fn stride(orders: usize) -> usize {
    if orders < CHUNK_BITS { orders.next_power_of_two() } else { orders.next_multiple_of(CHUNK_BITS) }
}

/// Returns the memory that a search of `task` takes.
pub(super) fn bytes(task: Task) -> f64 {
    let counts = task.counts();
    let orders = arrangements(inner_colours(&counts).into_iter().map(|colour| counts[colour] as usize));
    let blocks = task.arrangements() / orders * if has_sides(task) { 1.0 } else { 2.0 };
    // Each half rounds its seen bits up to a chunk, and its due bits up to a word.
    let seen = Words::footprint((blocks * stride(orders as usize) as f64 + 2.0 * CHUNK_BITS as f64) / 8.0);
    seen + blocks / 8.0 + 16.0
}

pub(super) struct RankedBfs {
    blocks: BlockLayout,
    /// The first half's bits, and from `middle` on the second's.
    seen: Words,
    middle: usize,
    due: [Box<[AtomicU64]>; 2],
    /// Whether the second half holds the last layer.
    is_second: bool,
    /// The size of that layer, and the blocks and orders of its first positions.
    size: u64,
    kept: Vec<(usize, usize)>,
    instructions: Instructions,
    _reserved: Reservation,
}

/// How blocks lie in a half.
struct BlockLayout {
    numbering: Numbering,
    cost: Cost,
    shuffler: Shuffler,
    stride: usize,
    /// A block with every order.
    full: Vec<Chunk>,
}

/// What every block of one layer reads, and the marks that it leaves for the next.
struct LayerInput<'a> {
    seen: &'a [Chunk],
    next_due: &'a [AtomicU64],
    /// The side of the blocks that are written.
    side: bool,
    /// How many of the new positions to record.
    keep: usize,
}

/// One thread's buffers.
struct Buffers {
    decoded: DecodedBlock,
    sources: Vec<Source>,
    /// With slides: the sources of one source, and what is on its way along a slide before and after a step.
    further: Vec<Source>,
    carried: [Vec<Chunk>; 2],
    pulled: Vec<Chunk>,
    scratch: Scratch,
    kept: Vec<(usize, usize)>,
}

impl RankedBfs {
    pub fn new(task: Task, instructions: Instructions, memory: &MemoryBudget) -> Result<Self, Limit> {
        let blocks = BlockLayout::new(task);
        let numbering = &blocks.numbering;
        let stride = blocks.stride;
        let counts = [false, numbering.has_sides()].map(|side| numbering.blocks(side));
        let chunks = counts.map(|count| (count * stride).div_ceil(CHUNK_BITS));
        let mut seen = Words::zeroed((chunks[0] + chunks[1]) * LANES, memory)?;
        let _reserved = memory.reserve(counts.iter().map(|count| count.div_ceil(64) * 8).sum())?;
        let zeros =
            |count: usize| bytemuck::try_zeroed_slice_box(count.div_ceil(64)).map_err(|()| Limit::Memory);
        let due = [zeros(counts[0])?, zeros(counts[1])?];

        let (side, block, order) = numbering.locate(task.goal);
        let bit = usize::from(side) * chunks[0] * CHUNK_BITS + block * stride + order;
        seen[bit / 64] = 1 << (bit % 64);
        let mut buffers = blocks.buffers();
        blocks.list_sources(side, block, &mut buffers);
        blocks.mark(block, &buffers.sources, &due[usize::from(!side)]);
        let kept = vec![(block, order)];
        let middle = chunks[0];
        Ok(Self { blocks, seen, middle, due, is_second: side, size: 1, kept, instructions, _reserved })
    }
}

impl GoalBfs for RankedBfs {
    fn step(&mut self, keep: usize, budget: Budget) -> Result<u64, Limit> {
        let blocks = &self.blocks;
        let instructions = self.instructions;
        let (first, second) = self.seen.as_chunks_mut::<LANES>().0.split_at_mut(self.middle);
        let (read, write) = if self.is_second { (second, first) } else { (first, second) };
        let [next_due, due] = [self.is_second, !self.is_second].map(|half| &self.due[usize::from(half)]);
        let side = !self.is_second && blocks.numbering.has_sides();
        let layer = LayerInput { seen: read, next_due, side, keep };
        let job_blocks = (BITS_PER_JOB / blocks.stride.max(CHUNK_BITS)).next_multiple_of(64);
        let jobs = write.chunks_mut(job_blocks * blocks.stride / CHUNK_BITS).zip(due.chunks(job_blocks / 64));
        let size = AtomicU64::new(0);
        let found = Mutex::new(Vec::new());
        budget.threads.only_if(self.size >= MIN_PARALLEL_LAYER).for_each_with(
            jobs.zip((0..).step_by(job_blocks))
                .filter(|((_, due), _)| due.iter().any(|word| word.load(Relaxed) != 0)),
            || blocks.buffers(),
            |buffers, ((seen, due), first_block)| {
                let new = instructions.run(
                    #[inline(always)]
                    || {
                        let mut new = 0;
                        for (word, first) in due.iter().zip((0..).step_by(64)) {
                            for at in members(word.swap(0, Relaxed)).map(|bit| first + bit) {
                                new += blocks.grow(&layer, first_block + at, seen, at, buffers);
                                if buffers.sources.len() > MANY_SOURCES {
                                    budget.deadline.check()?;
                                }
                            }
                        }
                        Ok::<u64, Limit>(new)
                    },
                )?;
                size.fetch_add(new, Relaxed);
                let kept = &mut *lock(&found);
                kept.append(&mut buffers.kept);
                if kept.len() / KEPT_SLACK > keep {
                    keep_first(kept, keep);
                }
                budget.deadline.check()
            },
        )?;
        self.size = size.into_inner();
        self.kept = std::mem::take(&mut *lock(&found));
        keep_first(&mut self.kept, keep);
        self.is_second ^= true;
        Ok(self.size)
    }

    fn last_layer(&self) -> Box<dyn Iterator<Item = Vec<Colour>> + '_> {
        let numbering = &self.blocks.numbering;
        let side = self.is_second && numbering.has_sides();
        Box::new(self.kept.iter().map(move |&(block, order)| numbering.position(side, block, order)))
    }
}

fn keep_first(kept: &mut Vec<(usize, usize)>, keep: usize) {
    kept.sort();
    kept.truncate(keep);
}

impl BlockLayout {
    fn new(task: Task) -> Self {
        let numbering = Numbering::new(task);
        let shuffler = Shuffler::new(&numbering.orders, numbering.inner_tokens);
        let orders = numbering.orders.count;
        let mut full = vec![[0; LANES]; shuffler.chunks];
        for order in 0..orders {
            full.as_flattened_mut()[order / 64] |= 1 << (order % 64);
        }
        Self { numbering, cost: task.cost.clone(), shuffler, stride: stride(orders), full }
    }

    fn buffers(&self) -> Buffers {
        let decoded = self.numbering.decode_buffer();
        let scratch = self.shuffler.scratch();
        let pulled = self.full.clone();
        Buffers {
            decoded,
            sources: Vec::new(),
            further: Vec::new(),
            carried: [pulled.clone(), pulled.clone()],
            pulled,
            scratch,
            kept: Vec::new(),
        }
    }

    /// Lists every move into `block`. With slides, each source is followed by those that are further along its line.
    #[inline(always)]
    fn list_sources(
        &self,
        side: bool,
        block: usize,
        Buffers { decoded, sources, further, .. }: &mut Buffers,
    ) {
        self.numbering.sources(side, block, decoded, sources);
        let mut at = 0;
        while self.cost.is_slides() && at < sources.len() {
            self.numbering.sources(side, sources[at].block, decoded, further);
            let next = further.iter().find(|next| self.continues(&sources[at], next)).copied();
            at += 1;
            sources.splice(at..at, next);
        }
    }

    fn continues(&self, last: &Source, next: &Source) -> bool {
        self.cost.continues(self.numbering.step(last), self.numbering.step(next))
    }

    #[inline(always)]
    fn pull_slides(
        &self,
        seen: &[Chunk],
        Buffers { sources, carried: [before, after], pulled, scratch, .. }: &mut Buffers,
    ) {
        let mut spare = [[0; LANES]];
        for line in sources.chunk_by(|last, next| self.continues(last, next)) {
            before.copy_from_slice(self.read(seen, line[line.len() - 1].block, &mut spare));
            for pair in line.windows(2).rev() {
                after.copy_from_slice(self.read(seen, pair[0].block, &mut spare));
                self.shuffler.add(before, pair[1].old_place, pair[1].new_place, after, scratch);
                std::mem::swap(before, after);
            }
            self.shuffler.add(before, line[0].old_place, line[0].new_place, pulled, scratch);
        }
    }

    /// Brings `block`, which is block `at` of `seen`, up to this layer. Returns how many bits it gained.
    #[inline(always)]
    fn grow(
        &self,
        layer: &LayerInput,
        block: usize,
        seen: &mut [Chunk],
        at: usize,
        buffers: &mut Buffers,
    ) -> u64 {
        if self.stride >= CHUNK_BITS {
            let chunks = self.shuffler.chunks;
            return self.pull(layer, block, &mut seen[at * chunks..][..chunks], buffers);
        }
        let mut own = [self.extract(seen, at)];
        let new = self.pull(layer, block, &mut own, buffers);
        let bit = at * self.stride;
        let words = seen.as_flattened_mut();
        for (word, own) in words[bit / 64..].iter_mut().zip(&own[0][..self.stride.div_ceil(64)]) {
            *word |= own << (bit % 64);
        }
        new
    }

    #[inline(always)]
    fn pull(&self, layer: &LayerInput, block: usize, own: &mut [Chunk], buffers: &mut Buffers) -> u64 {
        let mut spare = [[0; LANES]];
        if !self.numbering.has_sides() {
            own.copy_from_slice(self.read(layer.seen, block, &mut spare));
        }
        if own.iter().eq(&self.full) {
            return 0;
        }
        self.list_sources(layer.side, block, buffers);
        for source in &buffers.sources {
            prefetch(layer.seen, source.block * self.stride / CHUNK_BITS);
        }
        buffers.pulled.fill([0; LANES]);
        if self.cost.is_slides() {
            self.pull_slides(layer.seen, buffers);
        } else {
            for source in &buffers.sources {
                let bits = self.read(layer.seen, source.block, &mut spare);
                self.shuffler.add(
                    bits,
                    source.old_place,
                    source.new_place,
                    &mut buffers.pulled,
                    &mut buffers.scratch,
                );
            }
        }
        let new = absorb(&mut buffers.pulled, own);
        if new > 0 {
            self.mark(block, &buffers.sources, layer.next_due);
            let words = buffers.pulled.as_flattened().iter().zip((0..).step_by(64));
            let orders = words.flat_map(|(&word, first)| members(word).map(move |bit| (block, first + bit)));
            buffers.kept.extend(orders.take(layer.keep - buffers.kept.len()));
        }
        new.into()
    }

    /// Marks the neighbours of `block` as due. Where there are two copies, so is the block: its other copy is stale.
    #[inline(always)]
    fn mark(&self, block: usize, sources: &[Source], due: &[AtomicU64]) {
        let itself = (!self.numbering.has_sides()).then_some(block);
        for block in sources.iter().map(|source| source.block).chain(itself) {
            if due[block / 64].load(Relaxed) >> (block % 64) & 1 == 0 {
                due[block / 64].fetch_or(1 << (block % 64), Relaxed);
            }
        }
    }

    #[inline(always)]
    fn read<'a>(&self, seen: &'a [Chunk], block: usize, spare: &'a mut [Chunk; 1]) -> &'a [Chunk] {
        if self.stride >= CHUNK_BITS {
            return &seen[block * self.shuffler.chunks..][..self.shuffler.chunks];
        }
        *spare = [self.extract(seen, block)];
        spare
    }

    /// Copies a block that is smaller than a chunk into a chunk of its own.
    #[inline(always)]
    fn extract(&self, seen: &[Chunk], block: usize) -> Chunk {
        let bit = block * self.stride;
        let full = self.full[0];
        let word = |lane: usize| seen[bit / CHUNK_BITS][(bit / 64 + lane) % LANES];
        [word(0) >> (bit % 64) & full[0], word(1) & full[1], 0, 0]
    }
}
