import type { MouseEventHandler } from 'react';

const paths = {
  reset: 'M3 3v3.5h3.5M3.3 6.3A5 5 0 1 1 3 9',
  play: 'M5 3l8 5-8 5z',
  pause: 'M5.5 3.5v9M10.5 3.5v9',
  step: 'M3.5 3.5l6.5 4.5-6.5 4.5zM12.5 3.5v9',
  stop: 'M4 4h8v8H4z',
  close: 'M4 4l8 8M12 4l-8 8',
  plus: 'M8 3.5v9M3.5 8h9',
  minus: 'M3.5 8h9',
  fit: 'M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10',
  expand: 'M9.5 2.5h4v4M13.5 2.5l-4 4M6.5 13.5h-4v-4M2.5 13.5l4-4',
  open: 'M2 12.5v-9h4l1.5 2H14v7z',
  save: 'M8 2.5V10M5 7.5l3 3 3-3M3 13.5h10',
  link: 'M6.5 9.5l3-3M7.5 4.5l1-1a2.8 2.8 0 0 1 4 4l-1 1M8.5 11.5l-1 1a2.8 2.8 0 0 1-4-4l1-1',
  check: 'M3 8.5l3.5 3.5L13 4.5',
  copy: 'M5.5 5.5h8v8h-8zM2.5 10.5v-8h8',
  share: 'M2.5 2.5h4v4h-4zM9.5 2.5h4v4h-4zM2.5 9.5h4v4h-4zM9.5 9.5h1.5M13.5 9.5v4h-4v-1.5',
  pin: 'M6 2.5h4v4l2 3H4l2-3zM8 9.5V14',
  left: 'M10 3L5 8l5 5',
  right: 'M6 3l5 5-5 5',
  present: 'M2 3h12v8H2zM8 11v3M5.5 14h5',
  sliders: 'M2.5 5h11M2.5 11h11M6 3v4M10.5 9v4',
  edit: 'M3 13l.7-3L11 2.7 13.3 5 6 12.3z',
  shuffle: 'M3 3h10v10H3zM6 6h.01M10 10h.01M10 6h.01M6 10h.01',
};

export type IconName = keyof typeof paths;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg className="icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={paths[name]} />
    </svg>
  );
}

interface IconButtonProps {
  icon: IconName;
  label: string;
  disabled?: boolean;
  'aria-expanded'?: boolean;
  onClick: MouseEventHandler;
}

export function IconButton({ icon, label, ...button }: IconButtonProps) {
  return (
    <button type="button" className="icon-button" aria-label={label} title={label} {...button}>
      <Icon name={icon} />
    </button>
  );
}
