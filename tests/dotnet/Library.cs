// An assembly that Hazards.cs mentions, and that only careless naming would load.
public class Stranger
{
    public static int Answer() => 42;
}
