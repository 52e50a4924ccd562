// The Adam optimizer (Kingma and Ba, 2015), for one parameter.
module adam;

// All zero is the state before the first step.
public struct Adam
{
    float mean;
    float meanSquare;
    float steps;

    // Returns the change to make to the parameter. The rate halves every `halfLife` steps.
    [mutating]
    public float step(float gradient, float rate, float halfLife)
    {
        steps += 1.0;
        mean = lerp(gradient, mean, 0.9);
        meanSquare = lerp(gradient * gradient, meanSquare, 0.99);
        let direction = mean / (1.0 - pow(0.9, steps));
        let scale = sqrt(meanSquare / (1.0 - pow(0.99, steps)));
        return -rate * exp2(-steps / halfLife) * direction / (scale + 1e-12);
    }
}
