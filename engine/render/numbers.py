"""Weights and odds for people to read. They are given as logarithms, since a long sentence's weight underflows."""

from math import exp, floor, log

_LOG_TEN = log(10)


def weight(log_weight: float, digits: int = 2) -> str:
    """Write a weight or probability with this many significant digits; one just short of 1 gets more.

    >>> weight(log(8.14e-6), 3), weight(log(0.256)), weight(log(0.9984)), weight(-2000)
    ('8.14e-06', '0.26', '0.998', '2.6e-869')
    """
    if log(0.995) <= log_weight < 0:
        return f"{exp(log_weight):.3f}" if log_weight < log(0.9995) else ">0.999"
    if log(0.001) <= log_weight <= 0:
        return f"{exp(log_weight):#.{digits}g}" if log_weight else "1"
    exponent = floor(log_weight / _LOG_TEN)
    mantissa, _, carry = f"{exp(log_weight - exponent * _LOG_TEN):.{digits - 1}e}".partition("e")
    return f"{mantissa}e{exponent + int(carry):+03d}"


def odds(log_odds: float) -> str:
    """Write how many times heavier one thing is than another.

    >>> odds(log(1.26)), odds(log(40512)), odds(100)
    ('1.3', '41,000', '2.7e+43')
    """
    if log_odds >= log(1e7):
        return weight(log_odds)
    times = float(f"{exp(log_odds):.2g}")
    return f"{times:,.0f}" if times >= 10 else f"{times:.1f}"


def signed(value: float) -> str:
    """Write a term of a score, with its sign.

    >>> signed(0.126), signed(-2)
    ('+0.13', '−2.00')
    """
    return f"{value:+.2f}".replace("-", "−")
