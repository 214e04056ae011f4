"""Plain versions of the cracker's scoring, and messages of our own to crack."""

from functools import cache

from gridwright.grille import encrypt, new

MESSAGES = {
    "en": "We left the harbour before sunrise with twelve barrels of water and no map. The captain "
    "would not say where we were going, and nobody on board was brave enough to ask him. On the "
    "third day the wind dropped, and we sat for hours watching the sails hang from the mast. That "
    "evening the cook told me that he had seen a letter in the cabin, written in a strange order, "
    "and a piece of card with small square holes cut into it. We agreed to look for it together "
    "as soon as the others had gone to sleep, and to tell no one what we found there.",
    "de": "Morgen früh fahren wir mit dem ersten Zug in die Berge, also packe heute noch deinen "
    "Koffer und vergiss nicht, den Schlüssel bei der Nachbarin abzugeben.",
    "fr": "Nous partirons demain matin par le premier train, alors prépare ta valise ce soir et "
    "n'oublie pas de laisser la clé de la maison chez notre voisine.",
    "ro": "Mâine dimineață plecăm la munte cu primul tren, așa că pregătește bagajul în seara "
    "aceasta și nu uita să lași cheia casei la vecina noastră de peste drum.",
    "hu": "Holnap reggel az első vonattal indulunk a hegyekbe, ezért még ma este csomagolj össze, "
    "és ne felejtsd el a ház kulcsát a szomszédnál hagyni, mert csak jövő héten jövünk haza.",
    "it": "Domani mattina partiamo per la montagna con il primo treno, quindi prepara la valigia "
    "questa sera e non dimenticare di lasciare la chiave alla nostra vicina di casa.",
    "es": "Mañana por la mañana salimos hacia la montaña en el primer tren, así que prepara la "
    "maleta esta noche y no olvides dejar la llave de la casa a nuestra vecina.",
    "nl": "Morgenochtend vertrekken we met de eerste trein naar de bergen, dus pak vanavond je "
    "koffer in en vergeet niet de sleutel van het huis bij de buurvrouw af te geven.",
    "pt": "Amanhã de manhã partimos para a serra no primeiro comboio, por isso faz a mala esta "
    "noite e não te esqueças de deixar a chave da casa com a nossa vizinha.",
    "pl": "Jutro rano wyjeżdżamy w góry pierwszym pociągiem, więc spakuj walizkę jeszcze dziś "
    "wieczorem i nie zapomnij zostawić klucza od domu u naszej sąsiadki.",
    "ru": "Завтра утром мы уезжаем в горы первым поездом, поэтому собери свои вещи сегодня "
    "вечером и не забудь оставить ключ от дома у нашей соседки.",
    "uk": "Завтра вранці ми їдемо в гори першим потягом, тому збери свої речі сьогодні ввечері "
    "і не забудь залишити ключ від будинку в нашої сусідки.",
    "bg": "Утре сутринта заминаваме за планината с първия влак, затова си събери нещата тази "
    "вечер и не забравяй да оставиш ключа от къщата при съседката.",
}


def letters(length, language="en"):
    """The first letters of a message, in capitals."""
    return "".join(filter(str.isalpha, MESSAGES[language].upper()))[:length]


GARBLED = letters(64).replace("BEFORESUNRISE", "TTNTRHTNRSHNT")
"""Convincing, but with a stretch that does not read."""


def secret(message, size, turn="clockwise"):
    return encrypt(message, new(size, seed=size), turn=turn)


def total_gain(automaton, text, floor=-2048):
    """A text's gain in sixteenths of a bit, read from the start with Python's integers."""
    state = total = 0
    for symbol in text:
        state, gain = divmod(int(automaton[state, symbol]), 4096)
        total += max(gain - 4096 if gain >= 2048 else gain, floor)
    return total


def chance_as_words(text, chances):
    """The chance of `text`, summed over every way to cut it.

    `chances(before, word, last)` gives that of each way to read a word. `before` is the likeliest
    word to end there, or None.
    """

    @cache
    def prefix(end):
        if end == 0:
            return 1, None
        readings = [
            (prefix(start)[0] * chance, text[start:end])
            for start in range(end)
            for chance in chances(prefix(start)[1], text[start:end], end == len(text))
        ]
        return sum(chance for chance, _ in readings), max(readings)[1]

    return prefix(len(text))[0]
