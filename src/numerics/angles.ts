export const degrees = (angle: number) => (angle * 180) / Math.PI;
export const radians = (angle: number) => (angle * Math.PI) / 180;
