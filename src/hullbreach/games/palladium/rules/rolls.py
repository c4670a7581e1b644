"""What a d20 must show to strike or to dodge. A `natural` is the die itself, or 0 where only the total is known."""

# mypyc


def strikes(natural: int, total: int, hit_on: int) -> bool:
    return natural == 20 or (natural != 1 and total >= hit_on)


def dodges(natural: int, total: int, strike_natural: int, strike: int) -> bool:
    return natural == 20 if strike_natural == 20 else total >= strike
