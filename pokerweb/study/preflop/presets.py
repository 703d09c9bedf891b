"""Common tables, by kind and name, as the addresses that open them."""

PRESETS = {
    "Cash games": {
        "6 seats, 100 bb": "seats=6&stack=100",
        "6 seats, 100 bb, raked": "seats=6&stack=100&rake=5&rake_cap=4",
        "6 seats, 200 bb": "seats=6&stack=200",
        "9 seats, 100 bb": "seats=9&stack=100",
        "8 seats, 200 bb, straddled": "seats=8&stack=200&straddle=1&rake=10&rake_cap=2",
        "Heads-up, 100 bb": "seats=2&stack=100",
    },
    "Tournaments": {
        "8 seats, 50 bb": "seats=8&stack=50&bb_ante=1",
        "8 seats, 30 bb": "seats=8&stack=30&bb_ante=1",
        "8 seats, 20 bb": "seats=8&stack=20&bb_ante=1",
        "3 seats, 25 bb": "seats=3&stack=25",
        "Knockout, 30 bb": "seats=8&stack=30&bb_ante=1&bounties=8",
        "Sit and go bubble": "seats=4&stacks=14+22+6+33&ante=0.1&payouts=50+30+20",
        "Final table of 6": "seats=6&stacks=24+40+12+55+18+31&bb_ante=1&payouts=30+21+15+11+8+6",
    },
    "Fixed-limit": {
        "Limit, 6 seats": "seats=6&stack=100&limit=1",
        "Limit, 9 seats": "seats=9&stack=100&limit=1",
        "Limit, heads-up": "seats=2&stack=100&limit=1",
    },
    "Push/fold": {
        "Push/fold, heads-up": "seats=2&stack=10&push_fold=1",
        "Push/fold, 3 seats": "seats=3&stack=10&push_fold=1",
        "Push/fold, 6 seats": "seats=6&stack=10&ante=0.125&push_fold=1",
        "Push/fold, 9 seats": "seats=9&stack=10&bb_ante=1&push_fold=1",
    },
}
