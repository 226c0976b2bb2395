//! Which states a chain stays among, and in what rhythm. Only which steps are possible matters, however unlikely.

use std::collections::VecDeque;

type Rows = [Vec<(usize, f64)>];

/// The sets of states that reach each other and are never left, each in rising order.
pub fn closed(rows: &Rows) -> Vec<Vec<usize>> {
    let component = components(rows);
    let mut members = vec![Vec::new(); rows.len()];
    (0..rows.len()).for_each(|state| members[component[state]].push(state));
    let stays = |&state: &usize| rows[state].iter().all(|&(to, _)| component[to] == component[state]);
    members.retain(|class| !class.is_empty() && class.iter().all(stays));
    members.sort();
    members
}

/// For each state, the root of its strongly connected component: Tarjan's method, on a stack of its own because a
/// text's chain is as deep as the text is long.
fn components(rows: &Rows) -> Vec<usize> {
    const NONE: usize = usize::MAX;
    let (mut order, mut low, mut root) = (vec![NONE; rows.len()], vec![NONE; rows.len()], vec![NONE; rows.len()]);
    let (mut open, mut calls, mut visited) = (Vec::new(), Vec::new(), 0);
    for start in 0..rows.len() {
        calls.extend((order[start] == NONE).then_some((start, 0)));
        while let Some((state, edge)) = calls.pop() {
            if order[state] == NONE {
                (order[state], low[state]) = (visited, visited);
                visited += 1;
                open.push(state);
            }
            match rows[state].get(edge) {
                Some(&(to, _)) if order[to] == NONE => calls.extend([(state, edge), (to, 0)]),
                Some(&(to, _)) => {
                    low[state] = if root[to] == NONE { low[state].min(low[to]) } else { low[state] };
                    calls.push((state, edge + 1));
                }
                None if low[state] == order[state] => {
                    while let Some(member) = open.pop_if(|member| order[*member] >= order[state]) {
                        root[member] = state;
                    }
                }
                None => {}
            }
        }
    }
    root
}

/// The greatest common divisor of the lengths of the cycles through a state of a closed class.
pub fn period(rows: &Rows, start: usize) -> usize {
    let (mut depths, mut waiting, mut period) = (vec![None; rows.len()], VecDeque::from([(start, 0_usize)]), 0);
    depths[start] = Some(0);
    while let Some((state, depth)) = waiting.pop_front() {
        for &(to, _) in &rows[state] {
            waiting.extend(depths[to].is_none().then_some((to, depth + 1)));
            let mut gap = depth + 1 - *depths[to].get_or_insert(depth + 1);
            while gap > 0 {
                (period, gap) = (gap, period % gap);
            }
        }
    }
    period
}
