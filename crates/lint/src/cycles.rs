//! Finds cycles in a graph, in linear time and without recursion.

#[derive(Clone, Copy)]
enum State {
    New,
    /// On the current path, at this depth.
    Open(usize),
    Done,
}

struct Stop<Label> {
    node: usize,
    /// The edge that is being followed out of it.
    label: Option<Label>,
    /// How many edges were pending before its own.
    pending_before: usize,
}

/// The labels along cycles that share no node. `edges` adds a node's edges, as labels and targets.
pub fn find_cycles<Label: Copy>(
    starts: impl IntoIterator<Item = usize>,
    mut edges: impl FnMut(usize, &mut Vec<(Label, usize)>),
) -> Vec<Vec<Label>> {
    let (mut states, mut pending, mut cycles) = (Vec::new(), Vec::new(), Vec::new());
    let mut path: Vec<Stop<Label>> = Vec::new();
    // The depths at which the nodes of the cycles found so far stand on the path.
    let mut taken: Vec<usize> = Vec::new();
    let mut starts = starts.into_iter();
    loop {
        let node = match path.last_mut() {
            None => match starts.next() {
                Some(start) => start,
                None => return cycles,
            },
            Some(stop) if pending.len() == stop.pending_before => {
                states[stop.node] = State::Done;
                path.pop();
                taken.pop_if(|depth| *depth == path.len());
                continue;
            }
            Some(stop) => {
                let (label, target) = pending.pop().expect("the stop has an edge left");
                stop.label = Some(label);
                target
            }
        };
        states.resize(states.len().max(node + 1), State::New);
        match states[node] {
            State::New => {
                states[node] = State::Open(path.len());
                let pending_before = pending.len();
                path.push(Stop { node, label: None, pending_before });
                edges(node, &mut pending);
                pending[pending_before..].reverse();
            }
            State::Open(depth) if taken.last().is_none_or(|last| *last < depth) => {
                cycles.push(path[depth..].iter().filter_map(|stop| stop.label).collect());
                taken.extend(depth..path.len());
            }
            State::Open(_) | State::Done => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::find_cycles;

    fn cycles(graph: &[&[usize]]) -> Vec<Vec<usize>> {
        find_cycles(0..graph.len(), |node, edges| {
            edges.extend(graph[node].iter().map(|to| (node, *to)))
        })
    }

    #[test]
    fn finds_each_separate_cycle_once() {
        assert_eq!(cycles(&[&[1, 2], &[2], &[]]), Vec::<Vec<usize>>::new());
        assert_eq!(cycles(&[&[1], &[2, 3], &[1], &[1, 3]]), [vec![1, 2], vec![3]]);
        assert_eq!(cycles(&[&[1, 1], &[0, 0]]), [[0, 1]]);
    }

    #[test]
    fn follows_long_chains() {
        let found = find_cycles([0], |node, edges| edges.push(((), (node + 1) % 100_000)));
        assert_eq!(found.iter().map(Vec::len).collect::<Vec<_>>(), [100_000]);
    }
}
