//! One picture of several monitors that differ in density, with one pixel for each point.

use crate::picture::Pixels;

/// A monitor's place, in points from the main monitor's top left.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Area {
    pub left: i32,
    pub top: i32,
    pub width: u32,
    pub height: u32,
}

impl Area {
    pub fn union(self, other: Self) -> Self {
        let (left, top) = (self.left.min(other.left), self.top.min(other.top));
        let width = |area: Self| area.left.abs_diff(left) + area.width;
        let height = |area: Self| area.top.abs_diff(top) + area.height;
        Self { left, top, width: width(self).max(width(other)), height: height(self).max(height(other)) }
    }
}

/// What no monitor covers is black.
pub fn assemble(whole: Area, monitors: &[(Area, Pixels)]) -> Pixels {
    let mut rgb = vec![0; whole.width as usize * whole.height as usize * 3];
    for (area, pixels) in monitors {
        let (left, top) = (area.left.abs_diff(whole.left), area.top.abs_diff(whole.top));
        for y in 0..area.height {
            for x in 0..area.width {
                let start = offset(left + x, top + y, whole.width);
                rgb[start..start + 3].copy_from_slice(&mean_colour(pixels, *area, x, y));
            }
        }
    }
    Pixels { rgb, width: whole.width, height: whole.height }
}

/// Of the pixels under one point.
fn mean_colour(pixels: &Pixels, area: Area, x: u32, y: u32) -> [u8; 3] {
    let span = |point: u32, pixels: u32, points: u32| {
        point * pixels / points..((point + 1) * pixels).div_ceil(points)
    };
    let (mut sums, mut count) = ([0; 3], 0);
    for row in span(y, pixels.height, area.height) {
        for column in span(x, pixels.width, area.width) {
            let colour = &pixels.rgb[offset(column, row, pixels.width)..];
            sums.iter_mut().zip(colour).for_each(|(sum, part)| *sum += u32::from(*part));
            count += 1;
        }
    }
    sums.map(|sum| (sum / count) as u8)
}

fn offset(x: u32, y: u32, width: u32) -> usize {
    (y as usize * width as usize + x as usize) * 3
}

#[cfg(test)]
mod tests {
    use super::*;

    fn greys(width: u32, levels: &[u8]) -> Pixels {
        let rgb = levels.iter().flat_map(|level| [*level; 3]).collect();
        Pixels { rgb, width, height: levels.len() as u32 / width }
    }

    #[test]
    fn a_retina_monitor_and_a_plain_one_above_its_left_make_one_picture() {
        let retina = Area { left: 0, top: 0, width: 2, height: 1 };
        let plain = Area { left: -1, top: -1, width: 1, height: 2 };
        let whole = retina.union(plain);
        assert_eq!(whole, Area { left: -1, top: -1, width: 3, height: 2 });

        let monitors = [(retina, greys(4, &[10, 30, 90, 90, 10, 30, 90, 90])), (plain, greys(1, &[1, 2]))];
        assert_eq!(assemble(whole, &monitors).rgb, greys(3, &[1, 0, 0, 2, 20, 90]).rgb);
    }
}
