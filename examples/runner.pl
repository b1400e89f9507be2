#!/usr/bin/env perl
# A player of Capture the Flag: it heads for the flag and back, and avoids the cells that it has been on.
#
#     agentchess ctf match "program:perl examples/runner.pl" simple --games 10

use strict;
use warnings;
use JSON::PP;

$| = 1;    # Each answer leaves at once.

my %step = (north => [0, -1], south => [0, 1], east => [1, 0], west => [-1, 0]);
my %memory;    # By seat, since with --talk one process plays them all.

sub act {
    my ($me, $percept) = @_;
    my $goal = $percept->{has_flag} ? 'our_base' : 'their_flag';
    @$me{qw(goal x y visits)} = ($goal, 0, 0, {}) if ($me->{goal} // '') ne $goal;

    my %blocked = map { $_ => 1 } @{ $percept->{obstacle} }, @{ $percept->{teammate_near} };
    $blocked{$_} = 1 for $percept->{has_flag} ? () : @{ $percept->{our_base_near} };
    my %towards = map { $_ => 1 } @{ $percept->{$goal} };

    my ($best, $lowest) = ('wait', 1e9);
    for my $way (grep { !$blocked{$_} } sort keys %step) {
        my $cell = join ',', $me->{x} + $step{$way}[0], $me->{y} + $step{$way}[1];
        my $cost = 2 * ($me->{visits}{$cell} // 0) - ($towards{$way} ? 1.5 : 0) + rand;
        ($best, $lowest) = ($way, $cost) if $cost < $lowest;
    }
    if (my $step = $step{$best}) {
        $me->{visits}{"$me->{x},$me->{y}"}++;
        $me->{x} += $step->[0];
        $me->{y} += $step->[1];
    }
    return $best;
}

while (my $line = <STDIN>) {
    my $message = decode_json($line);
    if ($message->{type} eq 'begin') {
        srand $message->{seed};
        print encode_json({ protocol => 1 }), "\n";
    }
    elsif ($message->{type} eq 'act') {
        my $action = act($memory{ $message->{seat} } //= {}, $message->{percept});
        print encode_json({ turn => $message->{turn}, action => $action }), "\n";
    }
}
