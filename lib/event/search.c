/* Tarjan's walk, depth first. When it finishes a knot of states that all lead to one another, it
 * knows all that they lead to, and so whether they can be won. */
#include "event/search.h"

#include "event/position.h"
#include "event/shortcut.h"

struct edge {
    uint32_t state;
    struct tp_run moves; /* none for a walk to the node that stands for the area */
};

struct state {
    struct tp_run edges;
    uint32_t next_edge;
    uint32_t order, lowest;  /* from 1, once it is met */
    uint32_t parent;         /* in the walk; later, on the way to the evidence */
    uint32_t shortcut, wins; /* the event of its only edge, and a move that wins; or TP_ABSENT */
    bool is_finished, can_win;
};

/* The moves that look most like a trap are tried first, so that a soft-lock is soon found. */
enum rank { DEPARTS, INTERFERES, CAN_BE_MISSED, RANKS };

struct choice {
    uint32_t move;
    enum rank rank;
};

struct event_notes {
    uint32_t judged_in, taken_in; /* the order of the last state that did */
    enum rank rank;
    bool is_barred; /* from being a shortcut: it is one on the way here, or has led in a circle */
    bool circles;
};

struct search {
    const struct tp_plan *plan;
    struct tp_position position;
    struct tp_judge judge;
    size_t key_size;
    struct tp_output keys;
    struct tp_table places;
    TP_LIST(struct state) states;
    TP_LIST(struct edge) edges;
    tp_trail moves; /* of the edges */
    TP_LIST(uint32_t) unfinished;
    TP_LIST(struct choice) choices;
    struct event_notes *notes;
    uint32_t met;
    int64_t patience; /* the effort that may yet be wasted on looking for shortcuts */
    uint32_t shortcuts_taken, next_survey, survey_gap;
    bool found_stuck, found_win, must_restart;

    enum tp_prospect *fates; /* if these are what is sought */
    size_t unfired;
    struct tp_error *err;
};

static void recall(struct search *search, uint32_t state)
{
    memcpy(search->position.values, search->keys.bytes + state * search->key_size,
           search->key_size);
}

/* The state that the position is in, which is added if it is new. */
static bool find_state(struct search *search, uint32_t *state)
{
    const int32_t *values = search->position.values;
    uint64_t key = tp_hash(values, search->key_size);
    search->plan->effort->left -= (int64_t)search->key_size / 4 + 32;
    for (; (*state = tp_table_get(&search->places, key)) != TP_ABSENT; key++)
        if (memcmp(search->keys.bytes + *state * search->key_size, values, search->key_size) == 0)
            return true;
    /* A byte that is kept counts as a step, so that the effort limits the memory too. */
    search->plan->effort->left -= (int64_t)(search->key_size + 3 * sizeof(struct state));
    *state = (uint32_t)search->states.count;
    tp_put_bytes(&search->keys, values, search->key_size);
    const struct state blank = { .shortcut = TP_ABSENT, .wins = TP_ABSENT };
    return tp_output_flush(&search->keys, search->err) &&
           tp_list_push(&search->states, blank, search->err) &&
           tp_table_put(&search->places, key, *state, search->err);
}

static bool note_fate(void *listener, const struct tp_move *move, bool is_made,
                      struct tp_error *err)
{
    (void)err;
    struct search *search = listener;
    if (move->event == TP_ABSENT || search->fates[move->event] == TP_FIRES)
        return true;
    search->fates[move->event] = is_made ? TP_FIRES : TP_NEVER_READY;
    search->unfired -= is_made;
    return true;
}

/* The edge has the moves from that one to the last that is listed. */
static bool add_edge(struct search *search, uint32_t from, uint32_t first_move)
{
    enum tp_ending ending = TP_PLAYING;
    struct edge edge = { .moves = { first_move, (uint32_t)search->moves.count } };
    if (first_move < edge.moves.end)
        recall(search, from);
    for (uint32_t i = first_move; i < edge.moves.end; i++)
        if (!tp_position_make(&search->position, &search->plan->moves.items[search->moves.items[i]],
                              &ending, search->err))
            return false;
    if (ending == TP_WON)
        search->states.items[from].wins = search->moves.items[first_move];
    return ending != TP_PLAYING ||
           (find_state(search, &edge.state) && tp_list_push(&search->edges, edge, search->err) &&
            tp_effort_lasts(search->plan->effort, search->err));
}

/* The moves that can be made in the area, and that are more than walking within it. */
static bool list_choices(struct search *search)
{
    const struct tp_plan *plan = search->plan;
    const struct tp_position *position = &search->position;
    search->choices.count = 0;
    for (uint32_t i = 0; i < position->area.count; i++) {
        const struct tp_run run = tp_moves_of(&plan->leaving, position->area.found[i]);
        for (uint32_t j = run.first; j < run.end; j++) {
            const struct tp_move *move = &plan->moves.items[plan->leaving.moves[j]];
            const bool is_open = tp_plan_holds(plan, move->guard, position->values);
            if (search->fates && tp_plan_holds(plan, move->access, position->values))
                note_fate(search, move, is_open, search->err);
            if (is_open &&
                (move->ending != TP_PLAYING || !tp_sweep_has(&position->area, move->to) ||
                 !tp_position_ignores(position, move)) &&
                !tp_list_push(&search->choices,
                              ((struct choice){ plan->leaving.moves[j], DEPARTS }), search->err))
                return false;
        }
    }
    return true;
}

/* Once a soft-lock is known, all that is left to find is a win. */
static bool is_shortcut(struct search *search, struct choice *choice, uint32_t order)
{
    const struct tp_move *move = &search->plan->moves.items[choice->move];
    const bool wins = move->ending == TP_WON;
    if (!wins &&
        (move->warps || move->ending == TP_LOST || tp_position_ignores(&search->position, move)))
        return false;
    struct event_notes *notes = &search->notes[move->event];
    choice->rank = notes->rank;
    if (notes->judged_in == order || notes->is_barred || notes->circles || search->patience < 0)
        return false;
    const int64_t effort_before = search->plan->effort->left;
    notes->judged_in = order;
    tp_judge_consider(&search->judge, search->position.values, move);
    const bool is_harmless = wins || tp_judge_is_harmless(&search->judge);
    if (is_harmless && (search->found_stuck || tp_judge_is_inevitable(&search->judge)))
        return true;
    choice->rank = notes->rank = is_harmless ? CAN_BE_MISSED : INTERFERES;
    search->patience -= effort_before - search->plan->effort->left;
    return false;
}

/* A win that can never be missed settles the state, so wins are judged first. */
static const struct choice *find_shortcut(struct search *search, uint32_t order)
{
    for (int for_wins = true; !search->fates && for_wins >= false; for_wins--) {
        for (size_t i = 0; i < search->choices.count; i++) {
            struct choice *choice = &search->choices.items[i];
            if ((search->plan->moves.items[choice->move].ending == TP_WON) == for_wins &&
                is_shortcut(search, choice, order))
                return choice;
        }
    }
    return NULL;
}

/* Errands go with a shortcut, but no more of them than there have been shortcuts, or the evidence
 * for a short quest would list every chest. Surveys that find little are put off ever longer. */
static bool list_errands(struct search *search, const struct tp_move *shortcut, uint32_t order)
{
    const uint32_t most = search->shortcuts_taken++;
    if (shortcut->ending != TP_PLAYING || most == 0 || order < search->next_survey)
        return true;
    const bool is_hopeful = tp_judge_survey(&search->judge, search->position.values, shortcut->from,
                                            !search->found_stuck);
    uint32_t found = 0;
    search->notes[shortcut->event].taken_in = order;
    for (size_t i = 0;
         is_hopeful && i < search->choices.count && found < most && search->plan->effort->left > 0;
         i++) {
        const struct tp_move *move = &search->plan->moves.items[search->choices.items[i].move];
        if (move->event == TP_ABSENT || search->notes[move->event].taken_in == order ||
            !tp_judge_is_errand(&search->judge, move))
            continue;
        search->notes[move->event].taken_in = order;
        found++;
        if (!tp_list_push(&search->moves, search->choices.items[i].move, search->err))
            return false;
    }
    search->shortcuts_taken += found;
    search->survey_gap = found > 1 ? 0 : 2 * search->survey_gap + 1;
    search->next_survey = order + search->survey_gap;
    return true;
}

static bool add_shortcut(struct search *search, uint32_t from, uint32_t move)
{
    const struct tp_move *shortcut = &search->plan->moves.items[move];
    const uint32_t first_move = (uint32_t)search->moves.count;
    search->states.items[from].shortcut = shortcut->event;
    search->notes[shortcut->event].is_barred = true;
    return tp_list_push(&search->moves, move, search->err) &&
           list_errands(search, shortcut, search->states.items[from].order) &&
           add_edge(search, from, first_move);
}

static bool add_edges(struct search *search, uint32_t index)
{
    struct tp_position *position = &search->position;
    uint32_t least = tp_position_node(position);
    tp_position_find_area(position);
    for (uint32_t i = 0; i < position->area.count; i++)
        if (!search->plan->nodes.items[position->area.found[i]].is_passing)
            least = TP_MIN(least, position->area.found[i]);
    if (least != tp_position_node(position)) {
        position->values[search->plan->variable_count] = (int32_t)least;
        return add_edge(search, index, (uint32_t)search->moves.count);
    }
    if (!list_choices(search))
        return false;
    const struct choice *shortcut = find_shortcut(search, search->states.items[index].order);
    if (shortcut)
        return add_shortcut(search, index, shortcut->move);
    for (enum rank rank = 0; rank < RANKS; rank++)
        for (size_t i = 0; i < search->choices.count; i++)
            if (search->choices.items[i].rank == rank &&
                !(tp_list_push(&search->moves, search->choices.items[i].move, search->err) &&
                  add_edge(search, index, (uint32_t)search->moves.count - 1)))
                return false;
    return true;
}

static bool enter(struct search *search, uint32_t index, uint32_t parent)
{
    const uint32_t first_edge = (uint32_t)search->edges.count;
    search->states.items[index].order = ++search->met;
    recall(search, index);
    if (!tp_list_push(&search->unfinished, index, search->err) || !add_edges(search, index))
        return false;
    struct state *state = &search->states.items[index];
    state->edges = (struct tp_run){ first_edge, (uint32_t)search->edges.count };
    state->next_edge = first_edge;
    state->lowest = state->order;
    state->parent = parent;
    state->can_win = state->wins != TP_ABSENT;
    search->found_win |= state->can_win;
    return true;
}

/* A shortcut stands for the other moves only if they get their turn after it. One that leads in a
 * circle may put them off for ever, so the search begins again without it. */
static void finish_knot(struct search *search, uint32_t root)
{
    struct state *states = search->states.items;
    const size_t end = search->unfinished.count;
    while (search->unfinished.items[--search->unfinished.count] != root)
        continue;
    for (size_t i = search->unfinished.count; i < end; i++) {
        const struct state *state = &states[search->unfinished.items[i]];
        if (state->shortcut != TP_ABSENT && state->edges.end > state->edges.first &&
            !states[search->edges.items[state->edges.first].state].is_finished)
            search->must_restart = search->notes[state->shortcut].circles = true;
    }
    for (size_t i = search->unfinished.count; i < end; i++) {
        states[search->unfinished.items[i]].is_finished = true;
        states[search->unfinished.items[i]].can_win = states[root].can_win;
    }
    search->found_stuck |= !states[root].can_win && !search->must_restart;
}

static void learn(struct state *state, const struct state *next)
{
    state->can_win |= next->can_win;
    if (!next->is_finished)
        state->lowest = TP_MIN(state->lowest, next->lowest);
}

static bool walk(struct search *search)
{
    bool sound = enter(search, 0, TP_ABSENT);
    for (uint32_t at = 0; sound && at != TP_ABSENT && !search->must_restart;) {
        struct state *states = search->states.items, *state = &states[at];
        if (search->fates ? search->unfired == 0 : search->found_stuck && state->can_win)
            break;
        if (state->next_edge < state->edges.end) {
            const uint32_t next = search->edges.items[state->next_edge++].state;
            if (states[next].order > 0) {
                learn(state, &states[next]);
            } else {
                sound = enter(search, next, at);
                at = next;
            }
            continue;
        }
        if (state->shortcut != TP_ABSENT)
            search->notes[state->shortcut].is_barred = false;
        if (state->lowest == state->order)
            finish_knot(search, at);
        if ((at = state->parent) != TP_ABSENT)
            learn(&states[at], state);
    }
    return sound;
}

/* `*ending` is that of the game's very first events. */
static bool explore(struct search *search, enum tp_ending *ending)
{
    do {
        search->must_restart = search->found_stuck = false;
        search->keys.size = search->states.count = search->edges.count = 0;
        search->moves.count = search->unfinished.count = 0;
        tp_table_release(&search->places);
        for (size_t i = 0; i < search->plan->quest->events.count; i++)
            search->notes[i].is_barred = false;
        memset(search->position.values, 0, search->key_size);
        if (!tp_position_make(&search->position, NULL, ending, search->err) ||
            (*ending == TP_PLAYING && (!find_state(search, &(uint32_t){ 0 }) || !walk(search))))
            return false;
    } while (search->must_restart);
    return true;
}

static bool open_search(struct search *search, const struct tp_plan *plan, struct tp_error *err)
{
    *search = (struct search){ .plan = plan,
                               .key_size = (plan->variable_count + 1) * sizeof(int32_t),
                               .patience = plan->effort->left / 2,
                               .err = err };
    return tp_position_open(&search->position, plan, err) &&
           tp_judge_open(&search->judge, plan, err) &&
           (search->notes = tp_alloc(plan->quest->events.count, sizeof *search->notes, err));
}

static void close_search(struct search *search)
{
    tp_position_close(&search->position);
    tp_judge_close(&search->judge);
    tp_output_release(&search->keys);
    tp_table_release(&search->places);
    tp_free_all(search->states.items, search->edges.items, search->unfinished.items,
                search->moves.items, search->choices.items, search->notes);
}

bool tp_search_fates(const struct tp_plan *plan, enum tp_prospect *fates, size_t most,
                     struct tp_error *err)
{
    struct search search;
    bool sound = open_search(&search, plan, err);
    search.fates = fates;
    search.unfired = most;
    search.position.note = note_fate;
    search.position.listener = &search;
    sound = sound && explore(&search, &(enum tp_ending){ TP_PLAYING });
    close_search(&search);
    return sound;
}

/* The evidence */

/* Finds the nearest state that is stuck or, if none is, that wins. The way back from it is left in
 * each state's parent, and in its next edge the one that led to it. */
static bool find_nearest(struct search *search, uint32_t *nearest)
{
    struct state *states = search->states.items;
    for (size_t i = 0; i < search->states.count; i++)
        states[i].parent = TP_ABSENT;
    search->unfinished.count = states[0].parent = 0;
    *nearest = 0;
    for (size_t done = 0;; *nearest = search->unfinished.items[done++]) {
        const struct state *state = &states[*nearest];
        if (search->found_stuck ? state->is_finished && !state->can_win : state->wins != TP_ABSENT)
            return true;
        for (uint32_t i = state->edges.first; i < state->edges.end; i++) {
            const uint32_t next = search->edges.items[i].state;
            if (states[next].parent != TP_ABSENT)
                continue;
            states[next].parent = *nearest;
            states[next].next_edge = i;
            if (!tp_list_push(&search->unfinished, next, search->err))
                return false;
        }
    }
}

struct recorder {
    const struct tp_plan *plan;
    tp_trail *trail;
};

static bool record(void *listener, const struct tp_move *move, bool is_made, struct tp_error *err)
{
    const struct recorder *recorder = listener;
    return !is_made ||
           tp_list_push(recorder->trail, (uint32_t)(move - recorder->plan->moves.items), err);
}

static bool leave_trail(struct search *search, tp_trail *trail)
{
    const struct state *states = search->states.items;
    struct tp_position *position = &search->position;
    struct recorder recorder = { search->plan, trail };
    tp_trail moves = { 0 }; /* the last first */
    enum tp_ending ending;
    uint32_t at = 0;
    bool sound = search->states.count == 0 ||
                 (find_nearest(search, &at) &&
                  (search->found_stuck || tp_list_push(&moves, states[at].wins, search->err)));
    for (; sound && at != 0; at = states[at].parent) {
        const struct tp_run run = search->edges.items[states[at].next_edge].moves;
        for (uint32_t i = run.end; sound && i-- > run.first;)
            sound = tp_list_push(&moves, search->moves.items[i], search->err);
    }
    memset(position->values, 0, search->key_size);
    position->note = record;
    position->listener = &recorder;
    sound = sound && tp_position_make(position, NULL, &ending, search->err);
    while (sound && moves.count > 0) {
        const struct tp_move *move = &search->plan->moves.items[moves.items[--moves.count]];
        sound = tp_position_walk(position, move->from, search->err) &&
                tp_position_make(position, move, &ending, search->err);
    }
    position->listener = NULL;
    free(moves.items);
    return sound;
}

static bool may_be_won(struct search *search)
{
    tp_future_foresee(&search->judge.future, search->position.values, TP_ORIGIN, TP_ABSENT);
    for (size_t i = 0; i < search->plan->moves.count; i++)
        if (search->judge.future.is_possible[i] && search->plan->moves.items[i].ending == TP_WON)
            return true;
    return false;
}

bool tp_search_verdict(const struct tp_plan *plan, enum tp_verdict *verdict, tp_trail *trail,
                       struct tp_error *err)
{
    struct search search;
    enum tp_ending ending = TP_PLAYING;
    bool sound =
        open_search(&search, plan, err) && (!may_be_won(&search) || explore(&search, &ending));
    search.found_win |= ending == TP_WON;
    if (!sound && plan->effort->gave_up && search.found_win && search.found_stuck)
        sound = true;
    *verdict = !search.found_win ? TP_UNWINNABLE : search.found_stuck ? TP_SOFTLOCK : TP_WINNABLE;
    sound = sound && (!search.found_win || leave_trail(&search, trail));
    close_search(&search);
    return sound;
}
