class Report:
    def __init__(self):
        self.missed = []

    def figure(self, name, value, unit, *, at_most=None, at_least=None):
        target = f"at most {at_most:,}" if at_most is not None else f"at least {at_least:,}" if at_least else ""
        if (at_most is not None and value > at_most) or (at_least and value < at_least):
            self.missed.append(name)
            target += ", MISSED"
        print(f"{name:58} {value:12,.2f} {unit:4} {target}".rstrip(), flush=True)
