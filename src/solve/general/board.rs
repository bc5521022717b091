//! Which choices are made, struck out or still open, with the cause of each and a way back.

use super::net::{Choice, Group, LAYERS, Net};

pub const STRUCK: u8 = 0;
pub const OPEN: u8 = 1;
pub const MADE: u8 = 2;

/// A group's tally is this for each member that is not struck out, plus the sum of their numbers.
const MEMBER: u32 = 1 << 24;
/// Added to the tally of a group in which a choice is made.
const CLOSED: u32 = 64 * MEMBER;

/// Room for this many guesses is made at the start.
const USUAL_DEPTH: usize = 24;

/// Why a choice was made or struck out, or why nothing can be.
#[derive(Clone, Copy)]
pub enum AssignmentReason {
    Guess,
    /// Its other members are struck out.
    Group(Group),
    /// A learned clause, by its place.
    Clause(u32),
}

#[derive(Clone, Copy)]
pub struct Assignment {
    pub level: u16,
    pub reason: AssignmentReason,
}

/// A list that is written past its end, and then grows or not, since which cannot be predicted.
pub struct BranchlessQueue {
    items: Vec<u16>,
    head: usize,
    end: usize,
}

impl BranchlessQueue {
    fn new(room: usize) -> Self {
        Self { items: vec![0; room + 1], head: 0, end: 0 }
    }

    pub fn pop(&mut self) -> Option<u16> {
        let item = self.items[self.head..self.end].first().copied()?;
        self.head += 1;
        Some(item)
    }

    pub fn clear(&mut self) {
        (self.head, self.end) = (0, 0);
    }
}

pub struct ChoiceBoard<'a> {
    pub net: &'a Net,
    /// Whether each choice is open, made or struck out.
    pub states: Vec<u8>,
    tallies: Vec<u32>,
    /// By choice, the rival whose making struck it out, or else itself.
    pub causes: Vec<Choice>,
    /// By choice, for those that are their own cause.
    pub events: Vec<Assignment>,
    /// The choices that are their own cause, in the order in which they were settled.
    pub trail: Vec<Choice>,
    /// All that have been made or struck out since the last guess.
    pub news: BranchlessQueue,
    /// Groups that are down to one member, or none.
    short: BranchlessQueue,
    /// For each guess, the length of the trail before it, and a copy of the states and tallies.
    guesses: Vec<usize>,
    saved_states: Vec<u8>,
    saved_tallies: Vec<u32>,
    /// By choice, where the members of its groups lie in `rivals`, once it has been made.
    rivals_of: Vec<(u32, u32)>,
    rivals: Vec<Choice>,
}

impl<'a> ChoiceBoard<'a> {
    pub fn new(net: &'a Net) -> Self {
        let (choices, groups) = (net.choices.len(), net.group_count());
        let mut tallies = vec![0; groups];
        for choice in 0..choices as Choice {
            net.groups(choice).into_iter().for_each(|group| tallies[usize::from(group)] += MEMBER + u32::from(choice));
        }
        Self {
            net,
            states: vec![OPEN; choices],
            tallies,
            causes: vec![0; choices],
            events: vec![Assignment { level: 0, reason: AssignmentReason::Guess }; choices],
            trail: Vec::with_capacity(choices),
            news: BranchlessQueue::new(choices),
            short: BranchlessQueue::new(2 * groups + LAYERS),
            guesses: Vec::with_capacity(USUAL_DEPTH),
            saved_states: Vec::with_capacity(USUAL_DEPTH * choices),
            saved_tallies: Vec::with_capacity(USUAL_DEPTH * groups),
            rivals_of: vec![(0, 0); choices],
            rivals: Vec::with_capacity(8 * choices),
        }
    }

    /// How many guesses stand.
    pub fn level(&self) -> usize {
        self.guesses.len()
    }

    pub fn state(&self, choice: Choice) -> u8 {
        self.states[usize::from(choice)]
    }

    /// The members that an open group has left; for a closed one, more than any group has.
    pub fn room(&self, group: Group) -> u32 {
        self.tallies[usize::from(group)] / MEMBER
    }

    /// The open group with the fewest members, unless the grid is full.
    pub fn tightest_group(&self) -> Option<Group> {
        let first_with = |room: u32| self.tallies.iter().position(|&tally| tally < CLOSED && tally / MEMBER == room);
        let fewest = || self.tallies.iter().fold(u8::MAX, |fewest, tally| fewest.min((tally / MEMBER) as u8));
        // None has less than two, and nearly always one has.
        Some(first_with(2).or_else(|| first_with(fewest().into()))? as Group)
    }

    pub fn open_choices(&self) -> Vec<Choice> {
        let (mut open, mut count) = (vec![0; self.states.len()], 0);
        for (choice, &state) in (0..).zip(&self.states) {
            open[count] = choice;
            count += usize::from(state & OPEN);
        }
        open.truncate(count);
        open
    }

    /// The grid so far.
    pub fn values(&self) -> Vec<u8> {
        let mut values = self.net.settled.clone();
        for &choice in self.trail.iter().filter(|&&choice| self.state(choice) == MADE) {
            let (cell, digit) = self.net.choices[usize::from(choice)];
            values[usize::from(cell)] = digit;
        }
        values
    }

    pub fn guess(&mut self, choice: Choice) {
        self.guesses.push(self.trail.len());
        self.saved_states.extend_from_slice(&self.states);
        self.saved_tallies.extend_from_slice(&self.tallies);
        self.news.clear();
        self.short.clear();
        self.make(choice, AssignmentReason::Guess);
    }

    /// Takes back all but the first `level` guesses.
    pub fn back_to(&mut self, level: usize) {
        let Some(&length) = self.guesses.get(level) else { return };
        let (choices, groups) = (self.states.len(), self.tallies.len());
        self.states.copy_from_slice(&self.saved_states[level * choices..][..choices]);
        self.tallies.copy_from_slice(&self.saved_tallies[level * groups..][..groups]);
        self.saved_states.truncate(level * choices);
        self.saved_tallies.truncate(level * groups);
        self.guesses.truncate(level);
        self.trail.truncate(length);
        self.news.clear();
        self.short.clear();
    }

    fn record(&mut self, choice: Choice, state: u8, reason: AssignmentReason) {
        let index = usize::from(choice);
        (self.states[index], self.causes[index]) = (state, choice);
        self.events[index] = Assignment { level: self.level() as u16, reason };
        self.trail.push(choice);
        self.news.items[self.news.end] = choice;
        self.news.end += 1;
    }

    /// Makes an open choice, and strikes out its rivals.
    pub fn make(&mut self, choice: Choice, reason: AssignmentReason) {
        self.record(choice, MADE, reason);
        self.net.groups(choice).iter().for_each(|&group| self.tallies[usize::from(group)] += CLOSED);
        let span = &mut self.rivals_of[usize::from(choice)];
        if span.1 == 0 {
            span.0 = self.rivals.len() as u32;
            self.net.groups(choice).iter().for_each(|&group| self.net.push_members(group, &mut self.rivals));
            span.1 = self.rivals.len() as u32;
        }
        let (states, news, first) = (&mut self.states[..], &mut self.news.items[..], self.news.end);
        let mut end = first;
        for &rival in &self.rivals[span.0 as usize..span.1 as usize] {
            let state = &mut states[usize::from(rival)];
            news[end] = rival;
            (end, *state) = (end + usize::from(*state & OPEN), *state & !OPEN);
        }
        self.news.end = end;
        self.count_out(first, choice);
    }

    /// Strikes out an open choice.
    pub fn strike(&mut self, choice: Choice, reason: AssignmentReason) {
        self.record(choice, STRUCK, reason);
        self.count_out(self.news.end - 1, choice);
    }

    /// Takes the news from `first` on out of their groups.
    fn count_out(&mut self, first: usize, cause: Choice) {
        let (tallies, short, mut end) = (&mut self.tallies[..], &mut self.short.items[..], self.short.end);
        let (groups_of, causes) = (&self.net.groups_of[..], &mut self.causes[..self.net.groups_of.len()]);
        for &struck in &self.news.items[first..self.news.end] {
            causes[usize::from(struck)] = cause;
            for group in groups_of[usize::from(struck)] {
                let tally = &mut tallies[usize::from(group)];
                *tally -= MEMBER + u32::from(struck);
                short[end] = group;
                end += usize::from(*tally < 2 * MEMBER);
            }
        }
        self.short.end = end;
    }

    /// Makes each choice that is the last of its group. Fails with a group that has none left.
    pub fn follow_singles(&mut self) -> Result<(), AssignmentReason> {
        while let Some(group) = self.short.pop() {
            match self.tallies[usize::from(group)] {
                0 => return Err(AssignmentReason::Group(group)),
                tally @ ..CLOSED => self.make((tally - MEMBER) as Choice, AssignmentReason::Group(group)),
                _ => {}
            }
        }
        Ok(())
    }
}
