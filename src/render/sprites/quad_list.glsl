// Writes the indirect command for a list of quads.

BUFFER_OF(QuadCommands, DrawCommand, 4);
BUFFER_OF(QuadTallies, DrawTally, 16);

void command_quads(Address commands, Address tallies, uint draw, uint first, uint count, uint instances) {
    QuadCommands(commands).at[draw] = DrawCommand(count * indices_a_quad, 1, first * indices_a_quad, 0, 0);
    QuadTallies(tallies).at[draw] = DrawTally(uint(count > 0), instances, 2 * count, 0);
}
