"""Made-up texts on three topics."""

import random

BUS = "bus slot bridge driver device card vendor firmware register express chipset motherboard peripheral adapter"
CHANNEL = "mainframe channel subchannel tape operator console batch spool dataset job ledger payroll teller printer"
HEATING = "boiler radiator compressor refrigerant winter thermostat insulation loft pipes tariff installer warmth"


def about(words, short, seed):
    chosen = random.Random(seed).choices(words.split(), k=24)
    return f"The {' '.join(chosen[:12])} has a {short} for the {' '.join(chosen[12:])}."


TWO_MEANINGS = [f"A heat pump (HP) hums. {about(HEATING, 'HP', 0)}", f"A host port (HP) is free. {about(BUS, 'HP', 0)}"]
