// A Greek letter, or a Latin one that stands alone and is not a word, a possessive or the D of "3-D".
export const SYMBOL = /([α-ω]|(?<=Δ)W|(?<![\p{L}’'\d.-])[b-zB-HJ-Z](?![\p{L}\u0302’'-]|\.\p{L}))/u;
