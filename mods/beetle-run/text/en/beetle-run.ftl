cause-beetle = rock beetle
cause-flak = flak gun
