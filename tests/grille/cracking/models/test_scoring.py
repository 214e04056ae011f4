"""The alphabet, the letter automaton, the crib's automaton and the splitting into words."""

from collections import Counter
from math import log2

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridwright import BadInput
from gridwright.grille.cracking.models import evidence, words
from gridwright.grille.cracking.models.alphabet import GAP, OTHER, SYMBOLS, fold
from gridwright.grille.cracking.models.crib import crib_gain, expecting
from gridwright.grille.cracking.models.evidence import shuffled_cost
from gridwright.grille.cracking.models.model import Model, load_models
from gridwright.grille.cracking.models.ngrams import BIT, gains, train, unigram_costs, unpack
from gridwright.grille.cracking.models.sampling import likely_order
from gridwright.grille.cracking.models.sentence import sentence_ends
from gridwright.grille.cracking.models.vocabulary import Vocabulary, word_rows
from gridwright.grille.cracking.models.word_classes import parse_classes, word_classes
from gridwright.grille.cracking.spacing import with_spaces
from gridwright.grille.languages import LANGUAGES, USUAL_LANGUAGES, language_code
from tests.oracles.cracking import MESSAGES, chance_as_words, letters, total_gain

SAMPLE = letters(400) * 3
SHARES = {"a": 0.3, "an": 0.2, "at": 0.2, "ant": 0.1, "tan": 0.1, "tent": 0.05, "neat": 0.05}
CLASSES = """a an ?
-20 13 4
- tan -ant
7 -3 9
-t -nt ??
15 2 -11
"""


def class_of(word):
    if word in ("a", "an") or len(word) == 1:
        return 0
    if word.endswith("ant"):
        return 1
    return 2 if len(word) == 2 or word.endswith("t") else 1


@pytest.fixture(scope="module")
def toy():
    known = Vocabulary(word_rows(list(SHARES)), np.array(list(SHARES.values())))
    text = fold(SAMPLE)
    lexicon = words.build_lexicon(known, parse_classes(CLASSES))
    return Model("en", False, unigram_costs(text), train(text, 4), lexicon)


def test_case_and_accents_fold_away():
    assert fold("ĂâȘşŐßØłİıÉ").tolist() == fold("aassosoliie").tolist()
    assert fold(" ,’␤7Ω").tolist() == [GAP] * 4 + [OTHER] * 2
    assert fold("ЁЙЇХ").tolist() == fold("еиіx").tolist()
    assert len(set(fold("абвгдежзиклмнопрстуфхцшъыя").tolist())) == 26


def test_the_languages_are_those_of_wordfreq_in_the_latin_script_and_three_more():
    import wordfreq

    listed = wordfreq.available_languages()
    assert set(LANGUAGES) - {"ru", "uk", "bg"} == {
        c for c in listed if wordfreq.get_language_info(c)["script"] == "Latn"
    }


def test_a_language_may_be_named_in_several_ways():
    assert {language_code(name) for name in ["pt", "PT", "pt-BR", "pt_PT", "Portuguese"]} == {"pt"}
    with pytest.raises(BadInput, match="one of bg, ca, cs"):
        language_code("el")


def test_every_state_gives_chances_that_add_up_to_one(toy):
    chances = 2 ** (unpack(toy.automaton)[1] / BIT - toy.unigram_costs)
    assert chances.sum(axis=1) == pytest.approx(1, abs=0.03)


def test_a_state_stands_for_the_longest_common_context(toy):
    counts = Counter(SAMPLE[at : at + n] for n in range(1, 7) for at in range(len(SAMPLE) - n + 1))
    targets = unpack(toy.automaton)[0]
    text, state, pairs = SAMPLE[:400] + SAMPLE[:400:3], 0, set()
    for end, symbol in enumerate(fold(text), 1):
        state = targets[state, symbol]
        endings = (text[start:end] for start in range(max(end - 6, 0), end))
        pairs.add((state, next((ending for ending in endings if counts[ending] >= 4), "")))
    assert len(pairs) == len(dict(pairs)) == len({context for _, context in pairs}) > 100


@given(text=st.text("THEAND ", min_size=1, max_size=30))
def test_gains_follow_the_automaton(toy, text):
    total = gains(toy.automaton, fold(text)[None, :]).sum() * BIT
    assert total == total_gain(toy.automaton, fold(text))


@given(crib=st.text("THE", min_size=1, max_size=5), text=st.text("THEA", min_size=1, max_size=30))
def test_a_crib_raises_gains_along_itself_and_nowhere_else(toy, crib, text):
    text += crib
    row = fold(text)[None, :]
    raised = (gains(expecting(toy, [fold(crib)]), row) - gains(toy.automaton, row))[0]
    for end, extra in enumerate(raised, 1):
        along = any(text[:end].endswith(crib[:n]) for n in range(2, len(crib) + 1))
        if text[:end].endswith(crib) and not text[: end - 1].endswith(crib):
            assert extra >= 8
        assert extra >= 0 if along or text[:end].endswith(crib) else extra == 0


@given(cribs=st.lists(st.text("THE", min_size=2, max_size=5), max_size=3), text=st.text("THEA"))
def test_several_cribs_raise_what_each_of_them_does(toy, cribs, text):
    row = fold(text + "".join(cribs) + "A")[None, :]
    together = gains(expecting(toy, list(map(fold, cribs))), row)
    alone = [gains(expecting(toy, [fold(crib)]), row) for crib in cribs]
    usual = gains(toy.automaton, row)
    assert np.array_equal(together > usual, np.max([usual, *alone], axis=0) > usual)
    assert all((together >= one).all() for one in alone)


def test_a_letter_in_two_cribs_proves_no_more_than_in_one(toy):
    def proof(*cribs):
        return crib_gain(toy, list(map(fold, cribs)), fold("AQUICKJUMPOVERAZEBRA"))

    assert proof("UICK", "QUICKJUMP") == proof("QUICKJUMP") > 0
    assert proof("QUICK", "ZEBRA", "ABSENT") == pytest.approx(proof("QUICK") + proof("ZEBRA"))


@given(text=st.text("aaaAB .!", min_size=2, max_size=30))
def test_case_and_stops_give_a_shuffled_text_no_evidence_on_average(text):
    ends = sentence_ends(text)
    for gained in ends or ():
        assert np.nanmean(2**gained) == pytest.approx(1)
    assert (ends is None) == (
        not ({"A", "B"} & set(text) and "a" in text) and not {".", "!"} & set(text)
    )


@given(text=st.text("ante", min_size=1, max_size=12))
def test_a_text_costs_what_all_its_splits_add_up_to(toy, text):
    lexicon = toy.lexicon
    order_gains = [list(map(int, line.split())) for line in CLASSES.splitlines()[1::2]]

    def unknown(spelling):
        spelt = fold(spelling)
        costs = lexicon.unigram_costs[spelt] - gains(lexicon.spelling, spelt[None, :])[0]
        return 2 ** -(costs[1:].sum() + words.UNKNOWN_WORD)

    def chances(before, word, last):
        gain = order_gains[class_of(before)][class_of(word)] / 10 if before else 0
        yield SHARES.get(word, unknown(f" {word} ")) * 2**gain
        if last:
            longer = sum(SHARES[known] for known in SHARES if known[:-1].startswith(word))
            yield max(longer, unknown(f" {word}")) / 2**words.CUT_WORD

    found = words.split(lexicon, fold(text), np.zeros(len(text)), spaced=False)
    expected = -log2(chance_as_words(text, chances))
    if found.padding == len(text):
        assert found.cost == pytest.approx(expected, abs=0.01)
    else:
        assert found.cost <= expected + 0.01


@given(st.lists(st.text("ante", min_size=1, max_size=6), min_size=1))
def test_a_word_has_its_own_class_or_that_of_its_longest_listed_ending(some):
    assert parse_classes(CLASSES).of(word_rows(some)).tolist() == list(map(class_of, some))


def test_the_sample_keeps_its_words_and_orders_their_classes_by_the_gains():
    random = np.random.default_rng(1)
    kinds = random.choice(3, 200_123, p=[0.5, 0.3, 0.2]).astype(np.uint8)
    order_gains = parse_classes(CLASSES).gains[:-1]
    order = likely_order(kinds, order_gains, random)
    assert np.array_equal(np.sort(order), np.arange(len(kinds)))
    pairs = np.zeros((3, 3))
    np.add.at(pairs, (kinds[order][:-1], kinds[order][1:]), 1)
    # But for a term by row and one by column, the counts are the gains.
    rest = np.log2(pairs) - order_gains
    assert rest - rest[:, :1] - rest[:1] + rest[0, 0] == pytest.approx(0, abs=0.25)


def test_a_language_without_a_table_prefers_no_order():
    classes = word_classes("it")
    assert not classes.gains.any()
    assert not classes.of(word_rows(["e", "la", "casa"])).any()


@pytest.mark.parametrize("language", USUAL_LANGUAGES)
def test_prose_costs_less_than_its_words_backwards(language):
    (model,) = load_models([language], spaced=True)
    written = MESSAGES[language].split()
    texts = (fold(f" {' '.join(order)} .") for order in (written, written[::-1]))
    forwards, backwards = (
        words.split(model.lexicon, text, np.zeros(len(text)), spaced=True).cost for text in texts
    )
    assert forwards < backwards - 3


@settings(max_examples=30)
@given(text=st.text("ETAQ 7", min_size=1, max_size=200))
def test_shuffled_text_costs_what_learning_its_symbols_one_by_one_does(toy, text):
    def learnt(symbols, mixes):
        return min(
            sum(
                log2((firmness + at) / (firmness * mix[it] / sum(mix) + symbols[:at].count(it)))
                for at, it in enumerate(symbols)
            )
            for mix in mixes
            for firmness in evidence._CONCENTRATIONS
        )

    symbols = fold(text).tolist()
    kinds = learnt([max(it - 25, 0) for it in symbols], evidence._KIND_MIXES.tolist())
    mixes = [(2 ** -toy.unigram_costs[:26]).tolist(), [1] * 26]
    expected = kinds + learnt([it for it in symbols if it < 26], mixes)
    assert shuffled_cost([toy], fold(text)) == pytest.approx(expected, abs=0.02)


def test_no_mix_of_letters_is_surprising_in_itself(toy):
    assert shuffled_cost([toy], fold("Q" * 100)) < 15
    assert shuffled_cost([toy], np.tile(np.arange(26, dtype=np.uint8), 4)) < 104 * log2(SYMBOLS)


@pytest.mark.parametrize(
    "text",
    [
        "WAIT FOR ME NEAR THE STATION XXXXX",
        "XXXXX WAIT FOR ME NEAR THE STATION",
        "We didn't leave at 5:30, but (with 12 men) in 1870. Why?",
        "first line\nsecond line",
    ],
)
def test_spaces_are_put_back(text):
    cells = text.replace(" ", "").replace("\n", "␤")
    assert with_spaces(cells, load_models(["en"], spaced=False)[0]) == text
