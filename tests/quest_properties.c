/* The prover against a search of every state, cell by cell, on small random quests. The evidence
 * is replayed both by the library's game and by the plain rules. */
#include "event/proof.h"
#include "format/source.h"
#include "plain_quest.h"

enum { MAX_STATES = 30000, SLOTS = 1 << 16, MAX_EDGES = 40 * MAX_STATES };

static struct {
    struct plain_state states[MAX_STATES];
    int32_t slots[SLOTS], count, edge_count;
    int32_t edges[MAX_EDGES][2];
    bool can_win[MAX_STATES];
    bool overflowed;
} all;

static int32_t number_of(const struct plain_state *state)
{
    size_t slot = tp_hash(state, sizeof *state) >> 48;
    for (; all.slots[slot] > 0; slot = (slot + 1) % SLOTS)
        if (memcmp(&all.states[all.slots[slot] - 1], state, sizeof *state) == 0)
            return all.slots[slot] - 1;
    if ((all.overflowed |= all.count == MAX_STATES))
        return 0;
    all.states[all.count] = *state;
    all.can_win[all.count] = state->ending == TP_WON;
    return (all.slots[slot] = ++all.count) - 1;
}

static void add_edge(int32_t from, const struct plain_state *to)
{
    all.overflowed |= all.edge_count == MAX_EDGES || to->is_wild;
    if (!all.overflowed) {
        all.edges[all.edge_count][0] = from;
        all.edges[all.edge_count++][1] = number_of(to);
    }
}

static void add_edges(int32_t from)
{
    struct plain_state next;
    for (int way = 0; way < TP_DIRECTIONS; way++)
        if (next = all.states[from], plain_step(&next, way))
            add_edge(from, &next);
    for (int i = 0; i < plain.event_count; i++)
        if (next = all.states[from], plain_act(&next, i))
            add_edge(from, &next);
    for (int value = 0; plain.has_external && value <= 4; value++) {
        next = all.states[from];
        next.values[EXTERNAL] = (int8_t)value;
        add_edge(from, &next);
    }
}

static enum tp_verdict search_everything(void)
{
    const struct plain_state start = plain_begin();
    memset(all.slots, 0, sizeof all.slots);
    all.count = all.edge_count = 0;
    all.overflowed = start.is_wild;
    number_of(&start);
    for (int32_t i = 0; i < all.count && !all.overflowed; i++)
        if (all.states[i].ending == TP_PLAYING)
            add_edges(i);
    for (bool grew = !all.overflowed; grew;) {
        grew = false;
        for (int32_t i = all.edge_count; i-- > 0;)
            if (all.can_win[all.edges[i][1]] && !all.can_win[all.edges[i][0]])
                grew = all.can_win[all.edges[i][0]] = true;
    }
    enum tp_verdict verdict = all.can_win[0] ? TP_WINNABLE : TP_UNWINNABLE;
    for (int32_t i = 0; i < all.count && verdict == TP_WINNABLE; i++)
        verdict = all.states[i].ending == TP_PLAYING && !all.can_win[i] ? TP_SOFTLOCK : verdict;
    return all.overflowed ? TP_UNDECIDED : verdict;
}

static int plain_index(const struct tp_quest_event *event)
{
    return (int)strtol(event->written.name + 1, NULL, 10);
}

static void obey(struct tp_game *game, struct plain_state *state, struct tp_order order)
{
    if (order.kind == TP_ORDER_SET) {
        game->values[order.subject] = order.amount;
        state->values[EXTERNAL] = (int8_t)order.amount;
    } else if (order.kind == TP_ORDER_ACT) {
        const struct tp_quest_event *event = &game->quest->events.items[order.subject];
        CHECK(tp_game_offers(game, event) && tp_game_act(game, event, &err));
        CHECK(plain_act(state, plain_index(event)));
    }
    for (int32_t i = 0; order.kind == TP_ORDER_STEP && i < order.amount; i++) {
        bool moved;
        CHECK(game->ending == TP_PLAYING && tp_game_step(game, order.subject, &moved, &err) &&
              moved);
        CHECK(plain_step(state, (int)order.subject));
    }
}

static void check_evidence(const struct tp_quest *quest, const struct tp_proof *proof)
{
    tp_order_list orders = { 0 };
    struct tp_game game = { .quest = quest };
    struct plain_state state = plain_begin();
    CHECK(tp_proof_orders(proof, &orders, &err) && tp_game_begin(&game, &err));
    for (size_t i = 0; i < orders.count; i++)
        obey(&game, &state, orders.items[i]);
    CHECK((int)game.ending == state.ending && game.at.cell.x == state.x &&
          game.at.cell.y == state.y);
    CHECK(proof->verdict == TP_WINNABLE
              ? game.ending == TP_WON
              : game.ending == TP_PLAYING && !all.can_win[number_of(&state)]);
    tp_game_release(&game);
    free(orders.items);
}

static void check_fates(const struct tp_quest *quest, enum tp_verdict verdict)
{
    enum tp_prospect *fates = tp_find_fates(quest, verdict, &err);
    CHECK(fates);
    for (size_t i = 0; i < quest->events.count; i++) {
        const bool fires = plain.has_fired[plain_index(&quest->events.items[i])];
        CHECK(all.count < 2000 ? fires == (fates[i] == TP_FIRES) : !fires || fates[i] == TP_FIRES);
    }
    free(fates);
}

static int verdicts[TP_UNDECIDED + 1];

static void prover_agrees(void)
{
    make_quest();
    const enum tp_verdict expected = search_everything();
    verdicts[expected]++;
    if (expected == TP_UNDECIDED)
        return;
    struct tp_quest quest = { .walker.diagonals = plain.has_diagonals, .load = tp_map_load };
    struct tp_proof proof;
    struct tp_map *map = tp_map_load("0.map", &err);
    CHECK(map && tp_quest_add(&quest, map, "0.map", false, &err) &&
          tp_quest_link(&quest, NULL, &err));
    CHECK(tp_prove(&quest, TP_USUAL_EFFORT, &proof, &err));
    err = proof.limit;
    CHECK(proof.verdict == expected);
    check_fates(&quest, expected);
    if (expected != TP_UNWINNABLE)
        check_evidence(&quest, &proof);
    tp_proof_release(&proof);
    tp_quest_release(&quest);
}

int main(int argc, char **argv)
{
    try_seeds(argc, argv, prover_agrees);
    for (enum tp_verdict verdict = 0; verdict <= TP_UNDECIDED; verdict++)
        printf("%s %d\n", verdict == TP_UNDECIDED ? "too large" : tp_verdict_names[verdict],
               verdicts[verdict]);
    return 0;
}
