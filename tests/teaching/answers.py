"""For each lesson, a right answer that is not its solution, and plausible wrong ones with what they are told.

An answer is the lesson's grammar (GIVEN) or its solution (SOLVED), with pairs of old and new text. An empty old text
adds the new one at the end.
"""

from engine.teaching.lessons import bundled_lessons

GIVEN, SOLVED = False, True


def answer(key, is_solved, *changes):
    lesson = bundled_lessons()[key]
    text = lesson.solved(lesson.tasks[-1]) if is_solved else lesson.grammar
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in text
        text = text.replace(old, new) if old else f"{text}\n{new}"
    return text


def word(state, form):
    return f'{state} -> w_{form} [string] {form} [ud] "(n<root> / {form})"'


def adjective(state, below, first="?2", second="?1"):
    graph = 'f_d(merge(merge(?1, "(r<root> :amod <d>)"), r_d(?2)))'
    return f"{state} -> adj({below}, ADJ) [string] *({first}, {second}) [ud] {graph}"


def same(state, below):
    return f"{state} -> up_{below}({below}) [string] ?1 [ud] ?1"


def place(head, english, japanese):
    return f"{head} [english] {english} [japanese] {japanese}"


def on(term):
    return f"N -> on(N, NP) [string] *(?1, *(on, ?2)) [set] {term}"


NESTED = "[german] *CONC12*(?2, *CONC21*(?3, ?1))"
CARRY_LEAVES = '[string] *(carry, leaves) [ud] "(n<root> / carry :obj leaves)"'
SLOWLY = "[tree] @(?1, VP_2(*, Adv(slowly)))"

RIGHT = {
    "john-sleeps": (GIVEN, "", word("NAME", "Mary"), "", same("PROPN", "NAME"), "", word("VERB", "snores")),
    "figure-1": (SOLVED, "VERB! -> _nsubj(VERB, PROPN)", "S! -> _nsubj(VERB, NOUN)", "PROPN ->", "NOUN ->"),
    "marys-cat": (GIVEN, "", adjective("NOUN", "NOUN")),
    "elsewhere": (GIVEN, "[1.22e-05]", "[0.6]"),
    "spurious-ambiguity": (
        *(GIVEN, "V -> object(V,", "CORE -> object(CORE,", "V -> carry", "CORE -> carry"),
        *("", same("V", "CORE")),
    ),
    "two-languages": (
        *(GIVEN, "", place("S -> c(NP, VP, P, NP)", "*(*(?1, ?2), *(?3, ?4))", "*(*(?1, ga), *(*(?4, ?3), ?2))")),
    ),
    "wrapping": (SOLVED, NESTED, "[german] *WRAP22*(*CONC12*(?2, *CONC21*(*EE*, ?1)), ?3)", "INF", "CLAUSE"),
    "adjunction": (
        GIVEN,
        "",
        "SITE -> s(SITE) [string] *CONC21*(?1, slowly) [tree] VP_2(?1, Adv(slowly))",
        *("*WRAP22*(?1, *CONC12*(often, *EE*))", "*CONC12*(often, ?1)"),
        *("@(?1, VP_2(Adv(often), *))", "VP_2(Adv(often), ?1)"),
    ),
    "learning-weights": (GIVEN, "[0.4]", "[0.88]", "[0.6]", "[0.12]", "[0.1]", "[0.22]", "barns [0.3]", "barns [0.25]"),
    "referring": (GIVEN, "", on("project_1(intersect_1(intersect_2(on, ?2), ?1))")),
    "agreement": (
        SOLVED,
        '"[person: 3]"',
        '"[number: singular]"\nN -> flock [string] sheep [features] "[number: plural]"',
    ),
}

WRONG = {
    "john-sleeps": [
        ((SOLVED, "/ Mary", "/ John"), "No rule covers the node “Mary”"),
        ((GIVEN, "", 'S -> all [string] *(Mary, snores) [ud] "(s / snores :nsubj Mary)"'), "“John snores” is missing"),
        ((SOLVED, "", word("PROPN", "snores")), "should not be derived"),
        ((SOLVED, "string", "text"), "cannot be checked"),
    ],
    "figure-1": [
        ((SOLVED, "VERB! ->", "VERB ->"), "no start state"),
        ((SOLVED, "PROPN ->", "PROPN! ->"), "“John” should not be derived"),
        ((SOLVED, "*(?2, ?1)", "*(?1, ?2)"), "“sleeps John” should not be derived"),
    ],
    "marys-cat": [
        (
            (GIVEN, "", 'NOUN -> whole [string] *(black, cat) [ud] "(n<root> / cat :amod black)"'),
            "“John loves John 's black dog” is missing",
        ),
        ((SOLVED, "", adjective("NP", "NP")), "“John loves black Mary 's cat” should not be derived"),
        ((GIVEN, "", adjective("NOUN", "NOUN", "?1", "?2")), "should not be derived"),
        ((SOLVED, ":amod", ":nmod"), "should not be derived. It goes with [ud]"),
    ],
    "elsewhere": [
        ((GIVEN, "8.14e-06", "-1"), "The rule flat has a negative weight"),
        ((SOLVED, "1.22e-05", "0.5"), "The weights of flat and adverb have changed, and only 1 may"),
        ((SOLVED, ":advmod <b>", ":other <b>"), "Change weights only"),
        ((GIVEN, "8.14e-06", "1.9764e-10"), "still uses flat"),
    ],
    "spurious-ambiguity": [
        (
            (SOLVED, "V -> object(", "X -> object(", "", f"V -> whole {CARRY_LEAVES}"),
            "“ants carry ants” is missing",
        ),
        ((GIVEN, "object(V,", "object(BARE,", "V -> carry", "BARE -> carry"), "“ants carry” is missing"),
        ((SOLVED, "", word("V", "carry")), "“ants carry” has 2 derivations, and should have 1"),
    ],
    "two-languages": [
        ((SOLVED, "[japanese] *(?2, ?1)", "[japanese] *(?1, ?2)"), "should give “Ken ga Kyoto de hon o yomu”"),
        ((GIVEN, "", place("VP -> k(VP)", "*(?1, *(in, Kyoto))", "*(*(Kyoto, de), ?1)")), "in Ken” is missing"),
        ((SOLVED, "VP -> place(VP, PP)", "NP -> place(NP, PP)"), "should not be derived"),
    ],
    "wrapping": [
        ((SOLVED, NESTED, "[german] *CONC12*(?2, *CONC12*(?1, ?3))"), "should give"),
        ((SOLVED, "INF -> embed(VT, N, INF)", "INF -> help_swim(VT, N, INF)"), "has no derivation"),
        (
            (SOLVED, "INF -> embed(VT, N, INF)", "TWO -> embed(VT, N, INF) FIN -> embed(PAST, N, TWO)"),
            "helpen helpen zwemmen” is missing",
        ),
    ],
    "adjunction": [
        ((SOLVED, SLOWLY, "[tree] @(?1, VP_2(Adv(slowly), *))"), "It goes with [tree]"),
        ((GIVEN, "", "SITE -> s [string] *CONC21*(*EE*, slowly) [tree] VP_2(*, Adv(slowly))"), "is missing"),
        ((SOLVED, "*CONC21*(*EE*, slowly)", "*CONC12*(slowly, *EE*)"), "“kettles slowly boil” should not be derived"),
    ],
    "learning-weights": [
        ((GIVEN, "[0.4]", "[0.778]", "[0.6]", "[0.222]", "[0.1]", "[0.162]"), "which is below -30.3"),
        ((SOLVED, "(NP, NP) [0.2]", "(NP, NP) [0]"), "“owls in barns catch mice” is left out"),
        ((GIVEN, "[0.4]", "[400]", "[0.6]", "[600]", "[0.1]", "[1000]"), "which is below -30.3"),
    ],
    "referring": [
        ((GIVEN, "", on("intersect(?1, ?2)")), "No derivation has a value in [set]"),
        ((GIVEN, "", on("project_1(intersect_2(on, ?2))")), "should not be derived"),
        ((GIVEN, "", on("intersect(?1, project_2(intersect_1(on, ?2)))")), "“the owl on the roof” is missing"),
    ],
    "agreement": [
        ((SOLVED, "[features] unify(?1, ?2)", "[features] ?1"), "should not be derived"),
        ((SOLVED, '"[person: 3]"', '"[number: plural]"'), "“the sheep sleeps” is missing"),
        ((GIVEN, "", 'N -> sheep [string] sheep [features] "[]"'), "“this owls sleep” should not be derived"),
    ],
}
